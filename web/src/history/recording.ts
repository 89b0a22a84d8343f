import { defineStore } from 'pinia'
import { query, request } from '@/net/http'
import type { History } from '@/protocol'
import type { Recording } from './timeline'

/** Whose view of a finished game is shown: a seat's, or that of everything. */
export type View = number | 'all'

/** Fetches all updates after a version. Without a `view`, they are the viewer's own updates. */
export async function fetchRecording(gameId: string, view?: View, from = 0): Promise<Recording> {
  const page = (after: number) => request<History>('GET', `/games/${gameId}/updates${query({ after, as: view })}`)
  const first = await page(from)
  const updates = [...first.updates]
  for (let { next } = first; next !== null;) {
    const later = await page(next)
    updates.push(...later.updates)
    next = later.next
  }
  return { base: first.base, updates }
}

/**
 * Keeps the view of everything of the finished game that was asked for last, since its chart and its replay both need
 * that recording.
 */
export const useWholeRecording = defineStore('recording', () => {
  let kept: { gameId: string; recording: Promise<Recording> } | null = null

  function of(gameId: string): Promise<Recording> {
    if (kept?.gameId !== gameId) {
      kept = { gameId, recording: fetchRecording(gameId, 'all') }
      kept.recording.catch(() => (kept = null))
    }
    return kept.recording
  }

  return { of }
})
