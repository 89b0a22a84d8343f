import { expect, test, vi } from 'vitest'
import { screenFromRules } from '@/games/generic/fromRules'
import type { ChartLook } from '@/protocol'
import { linesOf } from '@/result/chartLines'
import { plain } from '@/words/sentence'
import { seatsOf, snapshot } from '../../fixtures'
import { announce, rulesWith, stackOf, stackRule } from './looks'

vi.mock('@/games/generic/GenericTable.vue', () => ({ default: {} }))

const end = snapshot({
  seats: seatsOf('Ada', 'Bo', 'Cy'),
  table: {
    stacks: { deck: stackOf('2H', 'QS'), built: stackOf('10D'), 'role.0': stackOf('wolf'), 'role.1': stackOf(null) },
    vars: { 'alive.0': true, 'alive.1': true, 'alive.2': true, 'wolves.0': true, 'wolves.1': false, 'chips.1': 40 },
  },
})

test.each<[Omit<ChartLook, 'title'>, string[]]>([
  [{ sum: ['chips', 'role'] }, ['Ada 1', 'Bo 41', 'Cy 0']],
  [{ sum: ['built', 'alive'], together: true }, ['Together 4']],
  [{ sum: ['alive'], group: 'wolves', names: ['Pack', 'Village'] }, ['Pack 1', 'Village 2']],
  [{ sum: ['alive'], group: 'wolves' }, ['Wolves 1', 'The others 2']],
])('the chart %j', (chart, expected) => {
  const course = screenFromRules(rulesWith({ chart: { title: 'T', ...chart } })).course!(end)!
  const lines = linesOf({ base: end, updates: [] }, course)
  expect(lines.map(({ who, values }) => `${plain(who)} ${values}`)).toEqual(expected)
})

test('the look chooses the sounds, the unit and the talk', () => {
  const talk = { leads: true }
  const [own, usual] = [{ captures: ['bitten'], score_unit: 'chip', talk }, undefined].map((look) =>
    screenFromRules(rulesWith(look)),
  )
  const heard = [own, usual].map((screen) => ['bitten', 'won'].filter((name) => screen!.captures!(announce(name))))
  expect(heard).toEqual([['bitten'], ['won']])
  expect([own, usual]).toMatchObject([{ scoreUnit: 'chip', talk }, { scoreUnit: null }])
})

test('a replay lists the hidden stacks that are not drawn, and the result names each known role', () => {
  const stacks = [stackRule('deck', { others: 'count' }), stackRule('built'), stackRule('role', { per_seat: true })]
  const nowhere = { place: 'nowhere' } as const
  const look = { stacks: { deck: nowhere, built: nowhere, role: { place: 'emblem' as const } } }
  const screen = screenFromRules(rulesWith(look, { stacks }))
  expect(screen.secrets!(end)).toEqual([{ title: ['Deck', ', from the top'], items: ['Q♠', '2♥'] }])
  expect([0, 1].map((seat) => screen.role!(end, seat))).toEqual(['Wolf', undefined])
})
