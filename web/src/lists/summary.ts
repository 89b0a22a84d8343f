import type { Summary, Timer, User } from '@/protocol'
import { hasNoSay } from '@/protocol/status'

export function seatOf(game: Summary, user: User | null): number | null {
  return (user && game.seats.find((seat) => seat.user?.id === user.id)?.seat) ?? null
}

/** Whether a seat is kept for the user, as for a rematch that they have not answered. */
export function isInvited(game: Summary, user: User | null): boolean {
  return game.status === 'waiting' && game.seats.some(({ reserved }) => reserved && reserved.id === user?.id)
}

export function isTurnOf(game: Summary, user: User | null): boolean {
  const own = seatOf(game, user)
  return game.active?.some((seat) => seat === own && !game.seats[seat]?.bot) ?? false
}

export interface Countdown {
  game: Summary
  timer: Timer
  words: string
}

export const endsSooner = (one: Countdown, other: Countdown) => one.timer.ends_at.localeCompare(other.timer.ends_at)

/** Of the timers that run against the user while they are away from the table, the one that ends first. */
export function countdownOf(game: Summary, user: User | null): Countdown | undefined {
  const seat = seatOf(game, user)
  if (seat === null || hasNoSay(game.seats[seat])) return undefined
  const countdowns = (game.timers ?? []).flatMap((timer) => {
    if (timer.kind === 'grace' && timer.seat === seat) return { game, timer, words: 'Come back within' }
    if (timer.kind === 'clock' && timer.seat === seat) return { game, timer, words: 'Your clock is running:' }
    const isAway = !game.seats[seat]?.connected
    return timer.kind === 'claim' && isAway ? { game, timer, words: 'The game may be claimed in' } : []
  })
  return countdowns.sort(endsSooner)[0]
}
