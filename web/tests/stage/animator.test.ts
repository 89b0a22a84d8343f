import { expect, test, vi } from 'vitest'
import { createAnimator } from '@/stage/animator'
import { createPlayback } from '@/stage/playback'
import { fakeBrowser, phase, snapshot, update } from '../fixtures'

test('a screen’s beats time the events, and a slow drawing is made up for', async () => {
  fakeBrowser()
  vi.stubGlobal('matchMedia', () => ({ matches: false }))
  await vi.advanceTimersByTimeAsync(1000)
  const [start, shownAt] = [performance.now(), [] as number[]]
  const { enqueue, animating } = createPlayback(snapshot(), {
    ...createAnimator(() => null, { table: {}, beat: () => ({ flight: 0, hold: 100 }) }),
    onEvent() {
      if (shownAt.push(performance.now() - start) === 1) vi.advanceTimersByTime(150)
    },
  })
  enqueue(update(2, ['a', 'b', 'c'].map(phase)))
  await vi.runAllTimersAsync()
  expect(shownAt.map((ms) => Math.round(ms / 10) * 10)).toEqual([0, 150, 200])
  expect(animating.value).toBe(false)
})
