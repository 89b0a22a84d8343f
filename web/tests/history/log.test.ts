import { expect, test } from 'vitest'
import { createLog } from '@/history/log'
import { fakeBrowser, phase, snapshot, update } from '../fixtures'

const UPDATES = Array.from({ length: 150 }, (_, at) =>
  update(
    at + 1,
    [0, 1, 2].map((line) => phase(`${at * 3 + line}`)),
  ),
)
const range = (from: number, to: number) => Array.from({ length: to - from }, (_, index) => from + index)

function openLog() {
  fakeBrowser((url) => ({ base: snapshot(), updates: UPDATES.slice(Number(url.split('after=')[1])), next: null }))
  const log = createLog('g', (event) => (event.type === 'phase' ? [event.phase] : null))
  const watch = (from: number, to: number) =>
    UPDATES.slice(from, to).forEach((each) => each.events.forEach((event) => log.record(event, snapshot(), each)))
  return { log, watch, lines: () => log.entries.value.map(({ sentence }) => Number(sentence[0])) }
}

test('the log keeps the last 100 entries and loads earlier ones without gap or repeat', async () => {
  const { log, watch, lines } = openLog()
  watch(0, 150)
  expect(lines()).toEqual(range(350, 450))
  await log.extend()
  expect(lines()).toEqual(range(250, 450))
  while (log.hasMore.value) await log.extend()
  expect(lines()).toEqual(range(0, 450))
})

test('history joins up with moves that arrive while it loads', async () => {
  const { log, watch, lines } = openLog()
  log.restart(10)
  const filling = log.fill()
  watch(10, 12)
  await filling
  expect(lines()).toEqual(range(0, 36))
})

test('history that was asked for before a new snapshot is dropped', async () => {
  const { log, lines } = openLog()
  log.restart(10)
  const stale = log.fill()
  log.restart(2)
  await Promise.all([stale, log.fill()])
  expect(lines()).toEqual(range(0, 6))
})
