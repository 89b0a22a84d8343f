import { onScopeDispose, ref } from 'vue'
import { backoff } from '@/net/backoff'
import { Refusal } from '@/net/http'
import { isTemporary, useToasts } from './toasts'

const TRYING = 'The server cannot answer just now. Trying again…'

/**
 * For something that a page needs to read. While the server cannot answer, `load` keeps trying and `trouble` says so.
 * It stops when it is called anew, or when the calling component goes. Commands are never repeated unasked: they go
 * through `useToasts().attempt`.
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
        await new Promise((resolve) => setTimeout(resolve, backoff(failures)))
      }
    }
  }

  onScopeDispose(() => newest++)
  return { load, trouble }
}
