import { defineStore } from 'pinia'
import { query, request } from '@/net/http'
import type { History } from '@/protocol'
import type { Recording } from './timeline'

/** Whose view of a finished game is shown: a seat's, or that of everything. */
export type View = number | 'all'

/** The server's size of a page. If it has another, the pages are merely fetched one after the other. */
const UPDATES_PER_PAGE = 500
/** Each page counts against the limit of requests. */
const MOST_PAGES_AHEAD = 10

/**
 * Fetches all updates after a version. Without a `view`, they are the viewer's own updates. If the stream is known to
 * reach the version `atLeast`, the pages up to there are fetched side by side.
 */
export async function fetchRecording(gameId: string, view?: View, from = 0, atLeast = 0): Promise<Recording> {
  const asked = new Map<number, Promise<History>>()

  function page(after: number): Promise<History> {
    const end = Math.max(after + 1, Math.min(atLeast, after + MOST_PAGES_AHEAD * UPDATES_PER_PAGE))
    for (let start = after; start < end; start += UPDATES_PER_PAGE) {
      if (asked.has(start)) continue
      asked.set(start, request<History>('GET', `/games/${gameId}/updates${query({ after: start, as: view })}`))
      // A failure counts only once its page is awaited.
      asked.get(start)!.catch(() => {})
    }
    return asked.get(after)!
  }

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

  function of(gameId: string, atLeast = 0): Promise<Recording> {
    if (kept?.gameId !== gameId) {
      kept = { gameId, recording: fetchRecording(gameId, 'all', 0, atLeast) }
      kept.recording.catch(() => (kept = null))
    }
    return kept.recording
  }

  return { of }
})
