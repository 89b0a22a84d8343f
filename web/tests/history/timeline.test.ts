import { expect, test } from 'vitest'
import { hasMove, inStepWith, type Timeline, timelineOf } from '@/history/timeline'
import { viewsOf } from '@/history/views'
import type { GameEvent } from '@/protocol'
import { beforeStart, fakeBrowser, phase, update } from '../fixtures'
import { counting, describePhase, timeline } from './timelines'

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
  expect(made.steps.map(({ entryCount }) => entryCount)).toEqual([1, 1, 2])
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
    return { base: beforeStart, updates: counting(3).slice(after, after + 2), next: after ? null : 2 }
  })
  const load = viewsOf('g', describePhase)
  expect(phases(await load(0))).toEqual(['0', '1', '2'])
  await Promise.all([load(0), load('all')])
  expect(asked.sort()).toEqual(['after=0&as=0', 'after=0&as=all', 'after=2&as=0', 'after=2&as=all'])
})

test('a seat that joins a group stays in step, though the view of everything has no change of sight', () => {
  const sight: GameEvent = { type: 'sight', table: { stacks: {}, vars: {} }, hidden: [] }
  const whole = timeline(update(1), update(2, [phase('night')]))
  expect(phases(inStepWith(whole, timeline(update(1), update(2, [sight, phase('night')]))))).toEqual([null, 'night'])
})

test('the end of a fixed time is a move, and its lines keep their topics', () => {
  const dawn = update(2, [
    { type: 'ask', seats: [], time_up: true },
    { type: 'announce', name: 'dawn', data: {} },
  ])
  const { entries } = timelineOf({ base: beforeStart, updates: [dawn] }, ({ type }) => [type])
  expect(entries.map(({ topic }) => topic)).toEqual([undefined, 'dawn'])
  expect([dawn, update(3, [{ type: 'ask', seats: [] }])].map(hasMove)).toEqual([true, false])
})
