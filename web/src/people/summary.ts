import type { Summary, Timer, User } from '@/protocol'
import { hasNoSay } from '@/protocol/status'

export function seatOf(game: Summary, user: User | null): number | null {
  return (user && game.seats.find((seat) => seat.user?.id === user.id)?.seat) ?? null
}

export const keptSeat = (game: Summary, user: User | null) =>
  game.status === 'waiting' ? game.seats.find(({ reserved }) => reserved && reserved.id === user?.id) : undefined

/** Whether the user has an invitation or a rematch to answer. A host's own seat is kept too, until they sit down. */
export const isInvited = (game: Summary, user: User | null) =>
  keptSeat(game, user) !== undefined && game.host?.id !== user?.id

/** Who is asking the user to play. A rematch's seat names nobody, so it is the host, or else whoever has sat down. */
export function inviterOf(game: Summary, user: User | null): User | undefined {
  const seated = game.seats.find((seat) => seat.user && !seat.bot)?.user
  const asked = game.seats.flatMap(({ reserved }) => (reserved && reserved.id !== user?.id ? reserved : []))
  // Before the one who offered has sat down, they are known only if nobody else was asked.
  return keptSeat(game, user)?.invited_by ?? game.host ?? seated ?? (asked.length === 1 ? asked[0] : undefined)
}

export const isRematch = (game: Summary, user: User | null) => !keptSeat(game, user)?.invited_by

/** How many seats anybody may take. At a tournament's table, that is none, even after a player has declined. */
export const freeSeats = (game: Summary) =>
  game.tournament ? 0 : game.seats.filter(({ user, reserved }) => !user && !reserved).length

export function isTurnOf(game: Summary, user: User | null): boolean {
  const own = seatOf(game, user)
  return game.active?.some((seat) => seat === own && !game.seats[seat]?.bot) ?? false
}

/** The timer that ends the user's present turn, if there is one. */
export function deadlineOf(game: Summary, user: User | null): Timer | undefined {
  if (!isTurnOf(game, user)) return undefined
  const own = seatOf(game, user)
  const timers = game.timers?.filter(({ kind, seat }) => seat === own || (kind === 'round' && seat === null))
  return timers?.sort((one, other) => Date.parse(one.ends_at) - Date.parse(other.ends_at))[0]
}

export interface Countdown {
  game: Summary
  timer: Timer
  words: string
}

export const endsSooner = (one: Countdown, other: Countdown) => one.timer.ends_at.localeCompare(other.timer.ends_at)

/** Of the timers that run against the user while they are away from a live table, the one that ends first. */
export function countdownOf(game: Summary, user: User | null): Countdown | undefined {
  const seat = seatOf(game, user)
  if (seat === null || game.move_seconds || hasNoSay(game.seats[seat])) return undefined
  const countdowns = (game.timers ?? []).flatMap((timer) => {
    if (timer.kind === 'grace' && timer.seat === seat) return { game, timer, words: 'Come back within' }
    if (timer.kind === 'clock' && timer.seat === seat) return { game, timer, words: 'Your clock is running:' }
    const isAway = !game.seats[seat]?.connected
    return timer.kind === 'claim' && isAway ? { game, timer, words: 'The game may be claimed in' } : []
  })
  return countdowns.sort(endsSooner)[0]
}
