import { onScopeDispose, ref } from 'vue'
import { backoff, pause } from '@/net/backoff'
import { Refusal } from '@/net/http'
import { isTemporary, useToasts } from './toasts'

const TRYING = 'The server cannot answer just now. Trying again…'

/**
 * Loads something that a page needs. While the server cannot answer, `load` keeps trying and `trouble` says so.
 * The retries stop when `load` is called anew, or when the calling component goes. A command must never be repeated
 * unasked, so commands go through `useToasts().attempt` instead.
 */
export function useLoading<Args extends unknown[]>(work: (...args: Args) => Promise<unknown>) {
  const toasts = useToasts()
  const trouble = ref<string | null>(null)
  let newest = 0

  async function load(...args: Args): Promise<void> {
    const mine = ++newest
    for (let failures = 0; mine === newest; failures++) {
      try {
        await work(...args)
        if (trouble.value) toasts.endOutage()
        trouble.value = null
        return
      } catch (error) {
        if (!(error instanceof Refusal)) throw error
        if (mine !== newest) return
        trouble.value = isTemporary(error) ? TRYING : null
        if (!trouble.value) return toasts.show(error.message)
        await pause(backoff(failures))
      }
    }
  }

  onScopeDispose(() => newest++)
  return { load, trouble }
}
