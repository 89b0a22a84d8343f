import { expect, test, vi } from 'vitest'
import { fetchRecording } from '@/history/recording'
import { beforeStart, fakeBrowser, update } from '../fixtures'

const NEWEST = 1200

/** Returns the pages that are asked for before any is answered, once the recording is known to be whole. */
async function askedAtOnce(atLeast: number, perPage = 500) {
  const asked: number[] = []
  fakeBrowser(async (url) => {
    const after = Number(new URL(url, 'http://table.test').searchParams.get('after'))
    asked.push(after)
    await new Promise((resolve) => setTimeout(resolve, 100))
    if (after > NEWEST) return { code: 'INVALID_REQUEST', message: 'No such version.' }
    const last = Math.min(NEWEST, after + perPage)
    const updates = Array.from({ length: last - after }, (_, at) => update(after + at + 1))
    return { base: beforeStart, updates, next: last < NEWEST ? last : null }
  })
  const recording = fetchRecording('g', 'all', 0, atLeast)
  await vi.advanceTimersByTimeAsync(0)
  const first = [...asked]
  await vi.runAllTimersAsync()
  expect((await recording).updates.map(({ version }) => version - 1)).toEqual([...Array(NEWEST).keys()])
  return first
}

test('the pages that are known to exist are fetched side by side, and the others in turn', async () => {
  expect(await askedAtOnce(0)).toEqual([0])
  expect(await askedAtOnce(1000)).toEqual([0, 500])
})

test('the recording is whole though it is shorter than was thought, or its pages are', async () => {
  expect(await askedAtOnce(1600)).toEqual([0, 500, 1000, 1500])
  await askedAtOnce(NEWEST, 300)
})
