import type { LocationQuery, LocationQueryRaw } from 'vue-router'
import type { View } from '@/history/recording'

/** A step past the end stands for the end. */
export interface Bookmark {
  step: number
  view: View
  /** In place of `step`, the moment at which the view had this version. */
  version?: number
}

/** Null unless the address asks for a replay. A step or seat that makes no sense gives the start, or everything. */
export function readBookmark(query: LocationQuery, seats: number): Bookmark | null {
  if (!('step' in query)) return null
  function count(name: string) {
    const [first] = [query[name]].flat()
    return /^\d+$/.test(first ?? '') ? Number(first) : null
  }
  const seat = count('as')
  return { step: count('step') ?? 0, view: seat !== null && seat < seats ? seat : 'all' }
}

export const queryFor = ({ step, view }: Bookmark): LocationQueryRaw => (view === 'all' ? { step } : { step, as: view })
