import { ref } from 'vue'
import { Refusal } from '@/net/http'

/** Runs work and keeps its refusal in `problem`, to be shown in place. A modal dialog would cover a toast. */
export function useAttempts() {
  const busy = ref(false)
  const problem = ref('')

  async function attempt(work: () => Promise<unknown>) {
    if (busy.value) return
    busy.value = true
    problem.value = ''
    try {
      await work()
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      problem.value = error.message
    } finally {
      busy.value = false
    }
  }

  return { busy, problem, attempt }
}
