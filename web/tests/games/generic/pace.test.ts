import { expect, test } from 'vitest'
import { beatOf } from '@/games/generic/model/pace'
import type { GameEvent, Update } from '@/protocol'
import { acted, update } from '../../fixtures'
import { announce, move, rulesWith, stackRule } from './looks'

const rules = rulesWith(
  { recap: { lines: ['won'] } },
  {
    stacks: [
      stackRule('deck', { others: 'count' }),
      stackRule('board'),
      stackRule('hole', { per_seat: true, others: 'order' }),
    ],
  },
)
const times = <T>(length: number, make: (index: number) => T) => Array.from({ length }, (_, index) => make(index))
const beats = (shown: Update, waiting: Update[] = []) =>
  shown.events.map((event) => beatOf(rules, event, { update: shown, waiting }))
const planned = (shown: Update, waiting?: Update[]) =>
  Math.round(beats(shown, waiting).reduce((sum, { hold }) => sum + hold, 0))

const won = () => announce('won', 'Won')
const vote = () => update(1, [acted, announce('vote', 'Voted')])
const countdown = (seats: number[], seconds: number): GameEvent[] => [
  { type: 'ask', seats },
  { type: 'timer', kind: 'round', seat: null, seconds, ends_at: 't9' },
]

test('a summary gets a bounded time however many lines it has, even while bots move on', () => {
  expect([1, 5].map((lines) => planned(update(1, times(lines, won))))).toEqual([1600, 2600])
  expect(planned(update(1, [won(), announce('hand', 'Next hand')]), times(3, vote))).toBe(1600)
})

test('nine seats are gathered and dealt in flights that overlap', () => {
  const deal = update(1, [
    ...times(9, (seat) => move(`hole.${seat}`, 'deck', null, null)),
    { type: 'shuffle', stack: 'deck', cards: [] },
    ...times(9, (seat) => move('deck', `hole.${seat}`, null, null)),
  ])
  expect(planned(deal)).toBe(700)
  expect(beats(deal).every(({ flight, hold }) => flight > 4 * hold)).toBe(true)
})

test('twelve votes at once do not queue up', () => {
  expect(times(12, (behind) => planned(vote(), times(behind, vote))).reduce((a, b) => a + b)).toBeLessThan(1000)
})

test('a seat that is asked for a fixed time waits for nothing, and one with a deadline for little', () => {
  const night = update(2, [won(), ...countdown([], 30)])
  expect([planned(night), planned(vote(), [night])]).toEqual([0, 0])
  expect(planned({ ...night, legal: [] })).toBe(1600)
  expect([5, 60].map((seconds) => planned(update(1, [won(), ...countdown([0], seconds)])))).toEqual([300, 1600])
})

test('cards that are turned up before a summary get time to be read', () => {
  const shown = times(4, () => move('deck', 'board', 'QS'))
  expect(planned(update(1, [...shown, won()])) - planned(update(1, [won()]))).toBeGreaterThan(planned(update(1, shown)))
})

test('a summary stays longer after a showdown', () => {
  expect(beats(update(1, [move('deck', 'board', 'QS'), won()])).at(-1)?.hold).toBe(3000)
})
