const FIRST_MS = 400
const LONGEST_MS = 8000
const LONGEST_URGENT_MS = 2000

/** Jitter keeps the clients of a restarted server from all coming back at once. */
export function backoff(failures: number, urgent = false): number {
  return Math.min(urgent ? LONGEST_URGENT_MS : LONGEST_MS, FIRST_MS * 2 ** failures) * (0.5 + Math.random() / 2)
}

export const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms))
