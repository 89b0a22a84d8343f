import type { ServerTime } from '@/protocol'
import { request } from './http'

let offset = 0

export const serverNow = () => Date.now() + offset

export async function syncClock(): Promise<void> {
  const sent = Date.now()
  // Without an answer, countdowns go by the last known offset, which is better than none.
  const answer = await request<ServerTime>('GET', '/time').catch(() => null)
  if (answer) offset = Date.parse(answer.now) - (sent + Date.now()) / 2
}
