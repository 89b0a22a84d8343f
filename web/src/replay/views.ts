import { query, request } from '@/net/http'
import type { History } from '@/protocol'
import type { Describe } from '@/table/log'
import type { View } from './address'
import { inStepWith, type Recording, type Timeline, timelineOf } from './timeline'

async function fetchRecording(gameId: string, view: View): Promise<Recording> {
  const page = (after: number) => request<History>('GET', `/games/${gameId}/updates${query({ after, as: view })}`)
  const first = await page(0)
  const updates = [...first.updates]
  for (let { next } = first; next !== null;) {
    const later = await page(next)
    updates.push(...later.updates)
    next = later.next
  }
  return { base: first.base, updates }
}

/** Gives any view of a finished game, each fetched once. A step is the same moment in all of them. */
export function viewsOf(gameId: string, describe: Describe) {
  const loaded = new Map<View, Timeline>()

  async function load(view: View): Promise<Timeline> {
    const known = loaded.get(view)
    if (known) return known
    const [recording, whole] = await Promise.all([fetchRecording(gameId, view), view === 'all' ? null : load('all')])
    const own = timelineOf(recording, describe)
    const timeline = whole ? inStepWith(whole, own) : own
    loaded.set(view, timeline)
    return timeline
  }

  return load
}
