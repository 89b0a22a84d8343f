import { expect, test, vi } from 'vitest'
import { effectScope, shallowRef } from 'vue'
import type { GameEvent } from '@/protocol'
import { useStepper } from '@/replay/stepper'
import { fakeBrowser, phase, update } from '../fixtures'
import { counting, timeline } from '../history/timelines'

function stepperOf(length: number) {
  fakeBrowser()
  const line = shallowRef(timeline(...counting(length)))
  const perform = async (_: GameEvent, commit: () => void) => {
    await new Promise((resolve) => setTimeout(resolve, 100))
    commit()
  }
  const stepper = effectScope().run(() => useStepper(line, { animated: () => true, perform }))!
  return {
    ...stepper,
    line,
    where: () => [stepper.step.value, stepper.table.snapshot.value.phase, stepper.table.entries.value.length],
  }
}

test('playing runs to the end with the log following, and then starts over', async () => {
  const { toggle, running, where } = stepperOf(4)
  toggle()
  await vi.runAllTimersAsync()
  expect([where(), running.value]).toEqual([[3, '3', 4], false])
  toggle()
  expect([where(), running.value]).toEqual([[0, '0', 1], true])
})

test('seeking in mid-animation stops the play and drops what was in the air', async () => {
  const { toggle, seek, where } = stepperOf(9)
  toggle()
  await vi.advanceTimersByTimeAsync(50)
  expect(where()).toEqual([1, '0', 1])
  seek(5)
  await vi.runAllTimersAsync()
  expect(where()).toEqual([5, '5', 6])
})

test('seeking stays inside the game, and another timeline keeps the step', () => {
  const { seek, line, where } = stepperOf(3)
  seek(-1)
  expect(where()).toEqual([0, '0', 1])
  seek(Infinity)
  line.value = timeline(...['a', 'b', 'c'].map((name, at) => update(at + 1, [phase(name)])))
  expect(where()).toEqual([2, 'c', 3])
})
