import { expect, test, vi } from 'vitest'
import { syncClockIfInDoubt } from '@/net/clock'
import { fakeBrowser } from '../fixtures'

test('a reconnection asks for the time only until it is known, and after the device has slept', async () => {
  const answers: object[] = [{ code: 'UNAVAILABLE', message: 'Away.' }]
  let asked = 0
  fakeBrowser(() => answers[asked++] ?? { now: new Date().toISOString() })

  async function reconnect() {
    syncClockIfInDoubt()
    await vi.advanceTimersByTimeAsync(60_000)
    return asked
  }

  expect([await reconnect(), await reconnect(), await reconnect()]).toEqual([1, 2, 2])
  vi.setSystemTime(Date.now() + 1000)
  expect([await reconnect(), await reconnect()]).toEqual([3, 3])
})
