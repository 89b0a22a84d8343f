import { beforeEach, expect, test, vi } from 'vitest'
import { effectScope } from 'vue'
import { useConnection } from '@/table/connection'
import { pause } from '@/table/flight'
import { useLiveTable } from '@/table/live'
import { createPlayback, type Director } from '@/table/playback'
import { fakeBrowser, phase, snapshot, socket, update } from './fixtures'

let rates: number[]
const director: Director = {
  animated: () => true,
  async perform(_event, commit, rate) {
    rates.push(rate)
    commit()
    await pause(100)
  },
}

beforeEach(() => {
  fakeBrowser(() => ({ base: snapshot(), updates: [], next: null }))
  rates = []
})

test('events are shown one at a time, and the version only after the last', async () => {
  const { shown, enqueue, animating } = createPlayback(snapshot(), director)
  enqueue(update(2, [phase('a'), phase('b')]))
  expect(shown.value).toMatchObject({ phase: 'a', version: 1 })
  await vi.advanceTimersByTimeAsync(200)
  expect(shown.value).toMatchObject({ phase: 'b', version: 2 })
  expect(animating.value).toBe(false)
})

test('the queue speeds up while it is behind', async () => {
  const { enqueue, speed } = createPlayback(snapshot(), director)
  speed.value = 2
  for (const version of [2, 3, 4, 5, 6]) enqueue(update(version, [phase('a')]))
  await vi.runAllTimersAsync()
  expect(rates).toEqual([2, 6, 4, 2, 2])
})

test('when nobody is looking, an update is shown at once', () => {
  const { shown, enqueue } = createPlayback(snapshot(), { ...director, animated: () => false })
  enqueue(update(2, [phase('a'), phase('b')]))
  expect([shown.value.phase, shown.value.version, rates]).toEqual(['b', 2, []])
})

test('a snapshot cancels what was still to be played', async () => {
  const { shown, enqueue, jump } = createPlayback(snapshot(), director)
  enqueue(update(2, [phase('a'), phase('b')]))
  enqueue(update(3, [phase('c')]))
  jump(snapshot({ version: 9 }))
  await vi.runAllTimersAsync()
  expect(shown.value).toEqual(snapshot({ version: 9 }))
})

test('nothing is legal from sending a move until its update has been shown', async () => {
  const connection = useConnection()
  connection.open('g')
  socket().accept()
  socket().say(snapshot())
  const { table } = effectScope().run(() => useLiveTable(snapshot(), { table: {} }, director))!
  table.act(table.legal.value[0]!)
  expect(table.legal.value).toEqual([])
  socket().say(update(2, [phase('war')], { action_id: socket().sent[0]!.id as string }))
  expect([table.pending.value, table.legal.value]).toEqual([null, []])
  await vi.advanceTimersByTimeAsync(100)
  expect(table.legal.value).toEqual([{ type: 'play_turn' }])
})
