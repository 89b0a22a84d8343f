import { defineStore } from 'pinia'
import { shallowRef } from 'vue'
import { isRefusal, Refusal } from '@/net/http'

const SHOWN_MS = 6000

export interface Toast {
  message: string
  retry?: () => void
  /** The toast says that the server could not answer, so it is dismissed when the server is back. */
  outage?: boolean
}

/** Whether the same request may succeed a little later. */
export const isTemporary = (error: Refusal): boolean => isRefusal(error, 'UNAVAILABLE', 'RATE_LIMITED')

export const useToasts = defineStore('toasts', () => {
  const toasts = shallowRef<Toast[]>([])

  function dismiss(toast: Toast) {
    toasts.value = toasts.value.filter((other) => other !== toast)
  }

  function add(toast: Toast) {
    toasts.value = [...toasts.value.filter((other) => other.message !== toast.message), toast].slice(-3)
  }

  function show(message: string, retry?: () => void) {
    const toast = { message, retry }
    add(toast)
    if (!retry) setTimeout(() => dismiss(toast), SHOWN_MS)
  }

  const showOutage = (message: string, retry?: () => void) => add({ message, retry, outage: true })
  const outages = () => toasts.value.filter(({ outage }) => outage)
  const endOutage = () => outages().forEach(dismiss)

  /**
   * Runs a command, and shows a refusal as a toast, with Retry where that can help. Make the command's id outside
   * `work`, so that a retry sends the same id.
   */
  async function attempt(work: () => Promise<unknown>): Promise<void> {
    const earlier = outages()
    try {
      await work()
      earlier.forEach(dismiss)
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      if (isTemporary(error)) showOutage(error.message, () => attempt(work))
      else show(error.message)
    }
  }

  return { toasts, show, showOutage, endOutage, dismiss, attempt }
})
