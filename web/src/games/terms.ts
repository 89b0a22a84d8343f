import type { Snapshot, Status } from '@/protocol'

/** The default export of `games/<kind>/terms.ts`: a game's own words for the lobby and the waiting room. */
export interface Terms {
  /** What each seat is called, where it matters which one a player takes. */
  seats?: readonly string[]
  /** The seats that play together at a table of this size, if any do. */
  partnerships?(seats: number): number[][] | undefined
  statuses?: Partial<Record<Status, string>>
  /** What the list says about a table's options. */
  detail?(options: Snapshot['options']): string
}
