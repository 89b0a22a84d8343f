import type { View } from '@/history/recording'

/** A step past the end stands for the end. */
export interface Bookmark {
  step: number
  view: View
}

/** Null unless the address asks for a replay. A step or seat that makes no sense gives the start, or everything. */
export function readBookmark(search: string, seats: number): Bookmark | null {
  const fields = new URLSearchParams(search)
  if (!fields.has('step')) return null
  const count = (name: string) => (/^\d+$/.test(fields.get(name) ?? '') ? Number(fields.get(name)) : null)
  const seat = count('as')
  return { step: count('step') ?? 0, view: seat !== null && seat < seats ? seat : 'all' }
}

export const searchFor = ({ step, view }: Bookmark) => (view === 'all' ? `?step=${step}` : `?step=${step}&as=${view}`)
