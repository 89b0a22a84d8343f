/** What it costs to step away or to resign. These follow the server's policy, which docs/absence.md states. */
import type { Kind, Seat, Snapshot } from '@/protocol'
import { hasNoSay } from '@/protocol/status'
import { formatDuration } from './time'

type Policy = Pick<Kind, 'away' | 'teams' | 'cooperative' | 'dealt_sides'>

const isPersonInPlay = ({ user, bot, stand_in, out }: Seat) => user !== null && !out && (!bot || stand_in === true)

const NEVER_MET = 'The other player has not come yet, so the game ends and counts for nobody.'

const neverMet = (seats: Seat[]) =>
  seats.some(({ no_show }) => no_show) && seats.filter((seat) => isPersonInPlay(seat) && !seat.no_show).length < 2

/** `cost` is what leaving costs in this game as a rule. */
export const leaveWarning = ({ seats }: Snapshot, cost: string) => (neverMet(seats) ? NEVER_MET : cost)

/** `pauses` is false in a phase that goes on without a missing player, in a game that otherwise waits. */
export function stepAwayWarning(snapshot: Snapshot, { away }: Policy, graceSeconds: number, pauses = true): string {
  const { seats, you, clocks } = snapshot
  const clock = clocks.length ? ' Your clock runs whenever it is your turn.' : ''
  const others = seats.filter((seat) => seat.seat !== you.seat && isPersonInPlay(seat))
  if (!others.length) return `The game waits for you.${clock}`
  if (away === 'wait' && !pauses) return 'The game goes on without you.'
  const outcomes = {
    forfeit: 'you forfeit',
    stand_in: 'a bot plays for you until you return',
    wait: 'the game pauses. Once it has waited five minutes in all, it may be claimed',
  }
  const grace = formatDuration(graceSeconds)
  if (others.some(({ connected }) => connected))
    return `If you are not back within ${grace}, ${outcomes[away]}.${clock}`
  const meanwhile = neverMet(seats)
    ? 'If nobody comes in time, the game counts for nobody'
    : 'The game waits, since nobody else is here'
  return `${meanwhile}. If somebody comes and you are not back ${grace} later, ${outcomes[away]}.${clock}`
}

export function resignWarning({ seats, you }: Snapshot, { teams, cooperative, dealt_sides }: Policy): string {
  if (neverMet(seats)) return NEVER_MET
  if (cooperative) return 'The game ends at once for everyone, and is lost.'
  const sideOf = ({ seat }: Seat) => seat % (teams ?? seats.length)
  const ours = sideOf(seats[you.seat ?? 0]!)
  const others = seats.filter((each) => each.seat !== you.seat && !hasNoSay(each))
  if (others.some((seat) => sideOf(seat) === ours && isPersonInPlay(seat))) {
    return 'A bot plays on in your seat, so your partner can still win. You cannot, and you cannot come back.'
  }
  if (dealt_sides || new Set(others.map(sideOf).filter((side) => side !== ours)).size > 1) {
    return 'A bot plays on in your seat, and the game goes on without you. You cannot win, and you cannot come back.'
  }
  return 'You give up, and the game ends at once.'
}
