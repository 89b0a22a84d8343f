import { onScopeDispose } from 'vue'

/** Returns a function that runs `work` after `ms`, so that a burst of messages costs only one request. */
export function useGathered(work: () => unknown, ms: number): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined

  function run() {
    timer = undefined
    work()
  }

  onScopeDispose(() => clearTimeout(timer))
  return () => void (timer ??= setTimeout(run, ms))
}
