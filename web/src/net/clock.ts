import type { ServerTime } from '@/protocol'
import { request } from './http'

/** The server's time minus `performance.now()`, which does not move when the device's time is set. */
let offset = Date.now() - performance.now()
let synced = false
let syncing = false

const MOST_LATE_MS = 1500

export const serverNow = () => performance.now() + offset

/** How long until `endsAt`, but at most `seconds`. Before the server has told its time, the device's is no guide. */
export function secondsUntil(endsAt: string, seconds: number): number {
  return synced ? Math.max(0, Math.min(seconds, (Date.parse(endsAt) - serverNow()) / 1000)) : seconds
}

/**
 * Asks the server for its time. `performance.now()` may stop while the device sleeps, so this is also called after each
 * reconnection.
 */
export async function syncClock(): Promise<void> {
  if (syncing) return
  syncing = true
  const sent = performance.now()
  // Without an answer, countdowns go by the last known offset, which is better than none.
  const answer = await request<ServerTime>('GET', '/time').catch(() => null)
  if (answer) offset = Date.parse(answer.now) - (sent + performance.now()) / 2
  synced = true
  syncing = false
}

/** An update that seems to be from another time may mean that the server's time of day has jumped. */
export function checkClock(at: string) {
  if (Math.abs(Date.parse(at) - serverNow()) > MOST_LATE_MS) syncClock()
}
