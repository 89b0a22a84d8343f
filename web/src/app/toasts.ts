import { defineStore } from 'pinia'
import { shallowRef } from 'vue'
import { isRefusal, Refusal } from '@/net/http'

const SHOWN_MS = 6000

export interface Toast {
  message: string
  retry?: () => void
}

export const useToasts = defineStore('toasts', () => {
  const toasts = shallowRef<Toast[]>([])

  function dismiss(toast: Toast) {
    toasts.value = toasts.value.filter((other) => other !== toast)
  }

  function show(message: string, retry?: () => void) {
    const toast = { message, retry }
    toasts.value = [...toasts.value.filter((other) => other.message !== message), toast].slice(-3)
    if (!retry) setTimeout(() => dismiss(toast), SHOWN_MS)
  }

  /** A refusal becomes a toast, with Retry where that can help. Make command ids outside `work`, so that it keeps them. */
  async function attempt(work: () => Promise<unknown>): Promise<void> {
    try {
      await work()
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      show(error.message, isRefusal(error, 'UNAVAILABLE', 'RATE_LIMITED') ? () => attempt(work) : undefined)
    }
  }

  return { toasts, show, dismiss, attempt }
})
