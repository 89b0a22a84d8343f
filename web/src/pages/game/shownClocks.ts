import type { Snapshot } from '@/protocol'
import { hasNoSay } from '@/protocol/status'

/** More clocks than this cannot be read side by side on a phone. */
const MOST_CLOCKS = 4

/**
 * The seats whose clocks are shown. A large table shows the viewer's own, then those that run, and then those with the
 * least time left.
 */
export function shownClocks({ seats, you, timers, clocks }: Snapshot): number[] {
  if (seats.length <= MOST_CLOCKS) return seats.map(({ seat }) => seat)
  const runs = (seat: number) => timers.some((timer) => timer.kind === 'clock' && timer.seat === seat)
  const rank = (seat: number) => (seat === you.seat ? 0 : runs(seat) ? 1 : 2)
  return seats
    .filter((each) => !hasNoSay(each))
    .map(({ seat }) => seat)
    .sort((one, other) => rank(one) - rank(other) || clocks[one]! - clocks[other]!)
    .slice(0, MOST_CLOCKS)
}
