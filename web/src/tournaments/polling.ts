import { onScopeDispose } from 'vue'
import { useLoading } from '@/feedback/loading'

/**
 * Tournaments have no socket, so what shows one fetches it: every `everyMs` while the tab is in sight, and at once when
 * the tab comes back. Once `isSettled`, only a name can still change, so just the latter goes on.
 */
export function usePolling(fetch: () => Promise<unknown>, everyMs: number, isSettled = () => false) {
  const { load, trouble } = useLoading(fetch)
  let underWay = 0

  async function refresh() {
    underWay++
    await load().finally(() => underWay--)
  }

  const poll = () => document.hidden || underWay > 0 || refresh()
  const interval = setInterval(() => isSettled() || poll(), everyMs)
  addEventListener('visibilitychange', poll)
  onScopeDispose(() => {
    clearInterval(interval)
    removeEventListener('visibilitychange', poll)
  })
  return { refresh, trouble }
}
