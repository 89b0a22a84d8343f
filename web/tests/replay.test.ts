import { expect, test, vi } from 'vitest'
import { effectScope, shallowRef } from 'vue'
import type { GameEvent, Update } from '@/protocol'
import { readBookmark, searchFor } from '@/replay/address'
import { useStepper } from '@/replay/stepper'
import { inStepWith, type Timeline, timelineOf } from '@/replay/timeline'
import { viewsOf } from '@/replay/views'
import { fakeBrowser, phase, snapshot, update } from './fixtures'

const base = snapshot({ status: 'waiting', version: 0 })
const tell = (event: GameEvent) => (event.type === 'phase' ? [event.phase] : null)
const timeline = (...updates: Update[]) => timelineOf({ base, updates }, tell)
const counting = (length: number) => Array.from({ length }, (_, at) => update(at + 1, [phase(`${at}`)]))
const phases = ({ steps }: Timeline) => steps.map((step) => step.snapshot.phase)

test('a timeline starts with the game, keeps a later pause, and runs no countdown', () => {
  const timer: GameEvent = { type: 'timer', kind: 'claim', seat: 0, seconds: 300, ends_at: 't9' }
  const made = timeline(
    update(1, [], { status: 'waiting' }),
    update(2, [phase('dealt')]),
    update(3, [timer], { status: 'waiting' }),
    update(4, [phase('on')]),
  )
  expect(phases(made)).toEqual(['dealt', 'dealt', 'on'])
  expect(made.steps.map(({ told }) => told)).toEqual([1, 1, 2])
  expect(made.steps.flatMap((step) => step.snapshot.timers)).toEqual([])
})

test('a seat stands still through a step that it was not told of, even one in the same millisecond', () => {
  const mark = (seat: number): GameEvent => ({ type: 'set', path: [`board.${seat}`], value: '?' })
  const at = 'now'
  const whole = timeline(update(1), update(2, [mark(1)], { at }), update(3, [mark(0)], { at }))
  const own = inStepWith(whole, timeline(update(1), update(2, [mark(0)], { at })))
  expect(own.steps.map((step) => step.snapshot.table.vars)).toEqual([{}, {}, { 'board.0': '?' }])
})

test('every page of a view is fetched, and only once', async () => {
  const asked: string[] = []
  fakeBrowser((url) => {
    asked.push(url.split('?')[1]!)
    const after = Number(/after=(\d+)/.exec(url)![1])
    return { base, updates: counting(3).slice(after, after + 2), next: after ? null : 2 }
  })
  const load = viewsOf('g', tell)
  expect(phases(await load(0))).toEqual(['0', '1', '2'])
  await Promise.all([load(0), load('all')])
  expect(asked.sort()).toEqual(['after=0&as=0', 'after=0&as=all', 'after=2&as=0', 'after=2&as=all'])
})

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

test.each([
  [searchFor({ step: 7, view: 0 }), { step: 7, view: 0 }],
  [searchFor({ step: 0, view: 'all' }), { step: 0, view: 'all' }],
  ['?step=-3&as=2', { step: 0, view: 'all' }],
  ['?step=1.5&as=', { step: 0, view: 'all' }],
  ['?as=1', null],
])('the address %s is read as %j', (search, bookmark) => expect(readBookmark(search, 2)).toEqual(bookmark))
