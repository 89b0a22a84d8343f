import { beforeEach, expect, test, vi } from 'vitest'
import { pause } from '@/stage/cardFlight'
import { type Animator, createPlayback } from '@/stage/playback'
import { fakeBrowser, phase, snapshot, update } from '../fixtures'

let rates: number[]
const animator: Animator = {
  animated: () => true,
  async perform(_event, commit, rate) {
    rates.push(rate)
    commit()
    await pause(100)
  },
}

beforeEach(() => {
  fakeBrowser()
  rates = []
})

test('events are shown one at a time, and the version only after the last', async () => {
  const { shown, enqueue, animating } = createPlayback(snapshot(), animator)
  enqueue(update(2, [phase('a'), phase('b')]))
  expect(shown.value).toMatchObject({ phase: 'a', version: 1 })
  await vi.advanceTimersByTimeAsync(200)
  expect(shown.value).toMatchObject({ phase: 'b', version: 2 })
  expect(animating.value).toBe(false)
})

test('the queue speeds up while it is behind', async () => {
  const { enqueue, speed } = createPlayback(snapshot(), animator)
  speed.value = 2
  for (const version of [2, 3, 4, 5, 6]) enqueue(update(version, [phase('a')]))
  await vi.runAllTimersAsync()
  expect(rates).toEqual([2, 6, 4, 2, 2])
})

test('when nobody is looking, an update is shown at once', () => {
  const { shown, enqueue } = createPlayback(snapshot(), { ...animator, animated: () => false })
  enqueue(update(2, [phase('a'), phase('b')]))
  expect([shown.value.phase, shown.value.version, rates]).toEqual(['b', 2, []])
})

test('a snapshot cancels what was still to be played', async () => {
  const { shown, enqueue, jump } = createPlayback(snapshot(), animator)
  enqueue(update(2, [phase('a'), phase('b')]))
  enqueue(update(3, [phase('c')]))
  jump(snapshot({ version: 9 }))
  await vi.runAllTimersAsync()
  expect(shown.value).toEqual(snapshot({ version: 9 }))
})
