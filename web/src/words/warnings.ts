/** What it costs to step away or to resign. These follow the server's policy, which docs/absence.md states. */
import type { Kind, Seat, Snapshot } from '@/protocol'
import { spokenLength } from './time'

type Policy = Pick<Kind, 'away' | 'teams'>

const isPersonInPlay = ({ user, bot, stand_in }: Seat) => user !== null && (!bot || stand_in === true)

/** `pauses` is false in a phase that goes on without a missing player, in a game that otherwise waits. */
export function stepAwayWarning(snapshot: Snapshot, { away }: Policy, graceSeconds: number, pauses = true): string {
  const { seats, you, clocks } = snapshot
  const clock = clocks.length ? ' Your clock runs whenever it is your turn.' : ''
  if (!seats.some((seat) => seat.seat !== you.seat && isPersonInPlay(seat))) return `The game waits for you.${clock}`
  if (away === 'wait' && !pauses) return 'The game goes on without you.'
  const outcomes = {
    forfeit: 'you forfeit',
    stand_in: 'a bot plays for you until you return',
    wait: 'the game pauses. Once it has waited five minutes in all, it may be claimed',
  }
  return `If you are not back within ${spokenLength(graceSeconds)}, ${outcomes[away]}.${clock}`
}

export function resignWarning({ seats, you }: Snapshot, { teams }: Policy): string {
  const sideOf = ({ seat }: Seat) => seat % (teams ?? seats.length)
  const ours = sideOf(seats[you.seat ?? 0]!)
  const others = seats.filter(({ seat, resigned }) => seat !== you.seat && !resigned)
  if (others.some((seat) => sideOf(seat) === ours && isPersonInPlay(seat))) {
    return 'A bot plays on in your seat, so your partner can still win. You cannot, and you cannot come back.'
  }
  if (new Set(others.map(sideOf).filter((side) => side !== ours)).size > 1) {
    return 'A bot plays on in your seat, and the others finish the game. You cannot win, and you cannot come back.'
  }
  return 'You give up, and the game ends at once.'
}
