import type { ServerTime } from '@/protocol'
import { request } from './http'

/** The server's time minus `performance.now()`, which does not move when the device's time is set. */
let offset = Date.now() - performance.now()
let synced = false
let syncing = false
/** The device's time minus `performance.now()`, when the server last answered. */
let deviceOffset: number | null = null

const MOST_LATE_MS = 1500
const MOST_DRIFT_MS = 100

export const serverNow = () => performance.now() + offset

/** How long until `endsAt`, but at most `seconds`. Before the server has told its time, the device's is no guide. */
export function secondsUntil(endsAt: string, seconds: number): number {
  return synced ? Math.max(0, Math.min(seconds, (Date.parse(endsAt) - serverNow()) / 1000)) : seconds
}

/** Asks the server for its time. */
export async function syncClock(): Promise<void> {
  if (syncing) return
  syncing = true
  const sent = performance.now()
  // Without an answer, countdowns go by the last known offset, which is better than none.
  const answer = await request<ServerTime>('GET', '/time').catch(() => null)
  if (answer) offset = Date.parse(answer.now) - (sent + performance.now()) / 2
  deviceOffset = answer && Date.now() - performance.now()
  synced = true
  syncing = false
}

/** For each reconnection. `performance.now()` may stop while the device sleeps, and then falls behind its time of day. */
export function syncClockIfInDoubt() {
  if (deviceOffset === null || Math.abs(Date.now() - performance.now() - deviceOffset) > MOST_DRIFT_MS) syncClock()
}

/** An update that seems to be from another time may mean that the server's time of day has jumped. */
export function checkClock(at: string) {
  if (Math.abs(Date.parse(at) - serverNow()) > MOST_LATE_MS) syncClock()
}
