import type { Announced, GameEvent, Result, SeatChanged, Snapshot } from '@/protocol'
import { attributed } from './attribution'
import { nameAt, nameOf } from './names'
import { cause, counts, earlierConcessions, sharedScore, verdict } from './outcome'
import { listOf, say, shortListOf, type Sentence } from './sentence'
import { figure, isolated } from './text'

/** A game's own sentences. Where one of these functions returns undefined, the general wording is used. */
export interface Wording {
  /** The log's line for an event; null for none. `together` holds all the events of its update. */
  describe?(event: GameEvent, before: Snapshot, together: GameEvent[]): Sentence | null | undefined
  /** Who must do what, while the game runs. `shown` is ahead of `snapshot` while an update is acted out. */
  prompt?(snapshot: Snapshot, shown: Snapshot): Sentence | undefined
  /** Why the game ended. */
  explain?(result: Result, snapshot: Snapshot): Sentence | undefined
  /** Whether `describe` itself says when time ran out for a seat, in a game in which no bot plays for a person. */
  tellsLateMoves?: boolean
  /** The word for a seat that is out, such as "dead". */
  out?: string
}

const SEAT_CHANGES: Record<Exclude<SeatChanged['change'], 'reserved' | 'declined' | 'removed' | 'moved'>, string> = {
  joined: 'sat down',
  left: 'left the table',
  away: 'went away',
  back: 'came back',
  stand_in: 'is away, so a bot plays for them',
  resigned: 'resigned',
  timeout: 'ran out of time',
  forfeit: 'forfeited',
  out: 'is out',
}

function seatChange({ change, seat }: SeatChanged, before: Snapshot): Sentence | null {
  if (change === 'reserved') {
    const { reserved, invited_by } = seat
    return reserved && invited_by ? say`${{ name: invited_by.name }} invited ${{ name: reserved.name }}` : null
  }
  if (change === 'moved') return seat.user && say`${{ name: seat.user.name }} was moved to seat ${seat.seat + 1}`
  if (change === 'removed') {
    const { user, reserved } = before.seats[seat.seat] ?? {}
    if (reserved) return say`The invitation to ${{ name: reserved.name }} was withdrawn`
    return say`${user ? nameAt(before.seats, seat.seat) : 'Somebody'} was removed from the table`
  }
  if (change === 'declined') {
    const guest = before.seats[seat.seat]?.reserved
    return say`${guest ? nameOf(guest) : { name: 'Somebody' }} declined`
  }
  if (change === 'away' && before.seats[seat.seat]?.stand_in) {
    return say`No player is left at the table, so the bot stopped playing for ${nameAt(before.seats, seat.seat)}`
  }
  if (seat.no_show) return say`${nameAt(before.seats, seat.seat)} is not here yet`
  const seats = seat.user ? before.seats.with(seat.seat, seat) : before.seats
  const sequel = seat.resigned && change !== 'out' ? ', so a bot plays on in that seat' : ''
  const what = change === 'timeout' && before.move_seconds ? 'missed the deadline' : SEAT_CHANGES[change]
  return say`${nameAt(seats, seat.seat)} ${what}${sequel}`
}

/** Whether a number under this key is a seat. */
export const namesSeat = (key: string) => /^(seat|winner|loser)$|_seat$/.test(key)

function written(value: unknown): string {
  if (Array.isArray(value)) return value.map(written).join(', ')
  if (typeof value === 'boolean') return value ? 'yes' : 'no'
  if (typeof value === 'number') return figure(value)
  return isolated(value == null ? 'none' : typeof value === 'object' ? JSON.stringify(value) : String(value))
}

function announcement({ text, data }: Announced, before: Snapshot): Sentence | null {
  if (!text) return null
  return text.split(/\{(\w+)\}/).map((part, index) => {
    if (index % 2 === 0) return part
    const value = data[part]
    // A `target` that is no seat may be a score to reach.
    const isSeat = typeof value === 'number' && (namesSeat(part) || (part === 'target' && value in before.seats))
    return isSeat ? nameAt(before.seats, value) : written(value)
  })
}

export function explain(result: Result, snapshot: Snapshot, wording: Wording): Sentence {
  const why = wording.explain?.(result, snapshot) ?? cause(result, snapshot.seats, Boolean(snapshot.move_seconds))
  return [...why, ...earlierConcessions(result, snapshot.seats)]
}

/** The log's line for an event, if it gets one. */
export function describe(event: GameEvent, before: Snapshot, wording: Wording, together = [event]): Sentence | null {
  const line = (each: GameEvent) => plainLine(each, before, wording, together)
  return wording.tellsLateMoves ? line(event) : attributed(event, together, before.seats, line)
}

const DEADLINE_MOVED = '{seat} has a later deadline, because the server was interrupted.'

function plainLine(event: GameEvent, before: Snapshot, wording: Wording, together: GameEvent[]): Sentence | null {
  // The table says this in every game, so no game's own wording applies.
  if (event.type === 'announce' && event.name === 'time_given_back') {
    const text = before.move_seconds ? DEADLINE_MOVED : event.text
    return announcement({ ...event, text }, before)
  }
  const own = wording.describe?.(event, before, together)
  if (own !== undefined) return own
  switch (event.type) {
    case 'announce':
      return announcement(event, before)
    case 'seat':
      if (event.change === 'out' && wording.out) return say`${nameAt(before.seats, event.seat.seat)} is ${wording.out}.`
      return seatChange(event, before)
    case 'observer':
      return say`${{ name: event.user.name }} ${event.change === 'joined' ? 'started' : 'stopped'} observing`
    case 'status':
      if (event.status === 'waiting') return say`The game was paused`
      return before.phase === null ? say`The game started` : say`The game went on`
    case 'end': {
      const { result } = event
      if (result.text && together.some((other) => other.type === 'announce' && other.text === result.text)) {
        return say`${verdict(result, before.seats)}.`
      }
      const why = explain(result, before, wording)
      const tellsScore = result.text?.split(/\D+/).includes(String(sharedScore(result)))
      return counts(result, before.seats) && !tellsScore ? say`${why} ${verdict(result, before.seats)}.` : why
    }
    default:
      return null
  }
}

export const phaseTitle = (phase: string) => phase.charAt(0).toUpperCase() + phase.slice(1).replaceAll('_', ' ')

/** Who must do what. */
export function statusLine(snapshot: Snapshot, wording: Wording, shown = snapshot): Sentence {
  const { result, seats, you } = snapshot
  if (result) return say`${verdict(result, seats, you.seat)} · ${explain(result, snapshot, wording)}`
  if (you.seat !== null && seats[you.seat]?.out) return say`You are ${wording.out ?? 'out'}, and can stay to watch`
  if (you.seat !== null && seats[you.seat]?.resigned) return say`You are out: a bot has your seat`
  return wording.prompt?.(snapshot, shown) ?? waitingLine(snapshot)
}

/** Whom the game waits for. */
export function waitingLine(snapshot: Snapshot): Sentence {
  const { seats, active, you } = snapshot
  if (snapshot.status === 'waiting') {
    const away = seats
      .filter(({ user, connected, out }) => user && !connected && !out)
      .map(({ seat }) => nameAt(seats, seat))
    return away.length ? say`Waiting for ${listOf(away)} to come back` : say`Waiting for someone to take the free seat`
  }
  if (you.seat !== null && active.includes(you.seat)) return say`Your turn`
  if (active.length) return say`Waiting for ${shortListOf(active.map((seat) => nameAt(seats, seat)))}`
  // Others may be acting in secret, so the line must not say that anybody is, or that nobody is.
  const runsItsTime = snapshot.timers.some(({ kind }) => kind === 'round')
  return runsItsTime ? say`${phaseTitle(snapshot.phase ?? '')}: play goes on when the time is up` : say`One moment…`
}
