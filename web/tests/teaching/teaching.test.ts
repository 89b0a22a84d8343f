import { expect, test, vi } from 'vitest'
import { effectScope, ref, shallowRef } from 'vue'
import { useToasts } from '@/feedback/toasts'
import { timelineOf } from '@/history/timeline'
import { levelName, offeredLevels } from '@/kinds/botLevels'
import type { Level, Seat } from '@/protocol'
import { allowsHints, useHint } from '@/teaching/hint'
import { useReview } from '@/teaching/review'
import { acted, fakeBrowser, seatsOf, snapshot, update } from '../fixtures'

const action = { type: 'play_turn' }
const tick = (ms = 0) => vi.advanceTimersByTimeAsync(ms)

/** A server that answers each request when the test says so. */
function slowServer() {
  const waiting: { url: string; answer: (body: object) => void }[] = []
  fakeBrowser((url) => new Promise((answer) => waiting.push({ url, answer })))
  const answer = (body: object) => (waiting.shift()!.answer(body), tick())
  return { waiting, answer }
}

function atTable() {
  const server = slowServer()
  const settled = shallowRef(snapshot())
  const hints = effectScope().run(() => useHint(settled, () => true))!
  function receive(...[version, events]: Parameters<typeof update>) {
    hints.notice(update(version, events))
    settled.value = snapshot({ version })
  }
  return { ...server, ...hints, receive }
}

test('a double tap asks once, and the hint lasts until the position changes', async () => {
  const { ask, answer, waiting, hint, receive } = atTable()
  void ask()
  void ask()
  expect(waiting).toHaveLength(1)
  await answer({ action, version: 1 })
  receive(2, [{ type: 'pace', seat: 0, speed: 2 }])
  expect(hint.value?.action).toEqual(action)
  receive(3, [{ type: 'acted', seat: 1 }])
  expect(hint.value).toBeNull()
})

test('a late answer is dropped after one’s own move, and asked for again after another seat’s', async () => {
  const { ask, answer, waiting, hint, loading, receive } = atTable()
  void ask()
  receive(2, [acted])
  await answer({ action, version: 1 })
  expect([hint.value, loading.value, waiting]).toEqual([null, false, []])
  void ask()
  receive(3, [{ type: 'acted', seat: 1 }])
  await answer({ action, version: 2 })
  expect(hint.value).toBeNull()
  await answer({ action, version: 3 })
  expect(hint.value?.version).toBe(3)
})

test('a bot that is not ready is asked again, and a limit is only told', async () => {
  const { ask, answer, waiting, loading } = atTable()
  void ask()
  await answer({ code: 'UNAVAILABLE', message: 'Not ready.' })
  await tick(2000)
  await answer({ code: 'RATE_LIMITED', message: 'Too many hints.' })
  expect(useToasts().toasts.map(({ message }) => message)).toEqual([
    'No hint yet. Not ready.',
    'No hint now. Too many hints.',
  ])
  expect([waiting, loading.value]).toEqual([[], false])
})

test('hints are offered only against built-in bots, and not where anything is at stake', () => {
  const [ada, bo] = seatsOf('Ada', 'Bo') as [Seat, Seat]
  const seats = [ada, { ...bo, user: { id: 'bot-1', name: 'Ampbot' }, bot: 'easy' as const }]
  const standIn = [ada, { ...bo, bot: 'easy' as const, stand_in: true }]
  const tables = [{ seats }, { seats: standIn }, { seats, tournament: 't' }, { seats, rated: true }]
  expect(tables.map((each) => allowsHints(snapshot(each)))).toEqual([true, false, false, false])
})

test('a review waits out a limit, and forgets the answers about another seat', async () => {
  const { answer, waiting } = slowServer()
  const timeline = timelineOf({ base: snapshot(), updates: [update(2), update(3)] }, () => null)
  const seat = ref<number | null>(0)
  const review = effectScope().run(() => useReview('g', seat, { table: {} }, async () => timeline))!
  const page = (version: number, next: number | null) => ({ moves: [{ version, played: { action } }], next, total: 2 })
  await tick()
  await answer(page(1, 1))
  await answer({ code: 'RATE_LIMITED', message: 'Too many.', retry_after: 4 })
  expect([review.progress.value, review.trouble.value]).toEqual([0.5, expect.stringContaining('goes on by itself')])
  await tick(4000)
  expect(waiting[0]!.url).toContain('seat=0&cursor=1')
  seat.value = 1
  await tick()
  await answer(page(3, null))
  await answer(page(2, 1))
  await answer({ code: 'NOT_FOUND', message: 'Not installed.' })
  expect(review.decisions.value).toMatchObject([{ number: 1, step: 1, played: ['Play turn'] }])
  expect([review.trouble.value, review.stopped.value, waiting]).toEqual(['Not installed.', true, []])
})

test.each([
  ['strong', ['random', 'easy', 'strong']],
  ['search', ['random', 'easy', 'search']],
  ['easy', ['random', 'easy']],
] as const)('where the best bot is %s, the lobby offers %j', (best_bot, names) => {
  const kind = { bots: ['random', 'easy', 'strong'] as Level[], best_bot }
  expect(offeredLevels(kind).map((level) => levelName(level, kind))).toEqual(names)
  expect(levelName('strong', kind)).toBe(names.at(2))
})
