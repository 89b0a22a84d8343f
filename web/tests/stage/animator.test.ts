import { expect, test, vi } from 'vitest'
import { createAnimator } from '@/stage/animator'
import { createPlayback } from '@/stage/playback'
import { fakeBrowser, phase, snapshot, update } from '../fixtures'

test.each([
  [300, [0, 250, 250, 300]],
  [0, [0, 250, 350, 450]],
])('after a slow drawing, beats with flights of %d ms are shown at %j on a fake clock', async (flight, expected) => {
  fakeBrowser()
  vi.stubGlobal('matchMedia', () => ({ matches: false }))
  await vi.advanceTimersByTimeAsync(1000)
  const [start, shownAt] = [performance.now(), [] as number[]]
  const { enqueue, animating } = createPlayback(snapshot(), {
    ...createAnimator(() => null, { table: {}, beat: () => ({ flight, hold: 100 }) }),
    onEvent() {
      if (shownAt.push(performance.now() - start) === 1) vi.advanceTimersByTime(250)
    },
  })
  enqueue(update(2, ['a', 'b', 'c', 'd'].map(phase)))
  await vi.runAllTimersAsync()
  expect(shownAt.map((ms) => Math.round(ms / 10) * 10)).toEqual(expected)
  expect(animating.value).toBe(false)
})
