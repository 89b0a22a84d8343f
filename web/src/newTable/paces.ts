import type { Kind } from '@/protocol'
import type { Clock } from '@/words/time'

export const CLOCKS: Clock[] = [
  { initial: 60, increment: 2 },
  { initial: 180, increment: 2 },
  { initial: 300, increment: 5 },
  { initial: 600, increment: 5 },
  { initial: 1200, increment: 10 },
]

const [HOUR, DAY] = [3600, 86400]
export const MOVE_SECONDS = [HOUR, 8 * HOUR, DAY, 3 * DAY, 7 * DAY, 14 * DAY]

/** `clock` counts at a live table and `moveSeconds` at a slow one. Both are kept while the user makes up their mind. */
export interface Pace {
  mode: 'live' | 'slow'
  clock: Clock | null
  moveSeconds: number
}

export const usualPace = (mode: Pace['mode'] = 'live'): Pace => ({ mode, clock: null, moveSeconds: DAY })

/** A game's own option takes the place of a table option of the same name. */
const hasOwnOption = (kind: Kind, name: string) => name in ((kind.options.properties as object | undefined) ?? {})

export const canBeSlow = (kind: Kind) => !kind.live_only && !hasOwnOption(kind, 'move_seconds')

export const canBeRated = (kind: Kind) =>
  !kind.unrated && !hasOwnOption(kind, 'rated') && kind.seat_counts.some((count) => count > 1)

export const paceOptions = (kind: Kind, { mode, clock, moveSeconds }: Pace) =>
  mode === 'slow' && canBeSlow(kind) ? { move_seconds: moveSeconds } : clock && { clock }

/** The options that set a table's pace and whether it is rated, and put its opener in charge of the seats. */
export function tableOptions(kind: Kind, pace: Pace, rated = false): Record<string, unknown> {
  return {
    ...paceOptions(kind, pace),
    // An observer sees everything, and could be a player in another browser.
    ...(rated && { rated, ...(hasOwnOption(kind, 'observers') && { observers: false }) }),
    ...(!hasOwnOption(kind, 'host_only') && { host_only: true }),
  }
}
