import type { LocationQuery, LocationQueryRaw } from 'vue-router'
import type { View } from '@/history/recording'
import type { Snapshot } from '@/protocol'

/** A step past the end stands for the end. */
export interface Bookmark {
  step: number
  view: View
  /** In place of `step`, the moment at which the view had this version. */
  version?: number
  /** The seat whose review is open. */
  review?: number
}

/** Null unless the address asks for a replay. A step or seat that makes no sense gives the start, or everything. */
export function readBookmark(query: LocationQuery, seats: number): Bookmark | null {
  if (!('step' in query)) return null
  function count(name: string) {
    const [first] = [query[name]].flat()
    return /^\d+$/.test(first ?? '') ? Number(first) : null
  }
  const [view, review] = [count('as'), count('review')].map((seat) =>
    seat !== null && seat < seats ? seat : undefined,
  )
  return { step: count('step') ?? 0, view: view ?? 'all', review }
}

/** Whether a page that begins with this snapshot shows the replay in place of the table. */
export const opensAsReplay = ({ result }: Snapshot) =>
  Boolean(result) && new URLSearchParams(location.search).has('step')

export const queryFor = ({ step, view, review }: Bookmark): LocationQueryRaw => ({
  step,
  ...(view !== 'all' && { as: view }),
  ...(review !== undefined && { review }),
})
