import { expect, test } from 'vitest'
import { chartOf } from '@/games/generic/model/chart'
import type { Rules, Snapshot } from '@/protocol'
import { snapshot } from '../../fixtures'

test('a plug-in charts what its scores came from, or else what set the seats apart, or nothing', () => {
  const own = (name: string) => ({ name, per_seat: true })
  const rules = { variables: [own('bid')], stacks: [own('hand'), own('cup')] } as Rules
  const stack = (count: number) => ({ count, cards: [] })
  const stacks = { 'hand.0': stack(1), 'hand.1': stack(1), 'cup.0': stack(2), 'cup.1': stack(0) }
  const title = (scores: number[] | null, table: Snapshot['table']) =>
    chartOf(rules, snapshot({ table, result: { winners: [0], reason: 'played', scores } }))?.title
  expect(title([2, 0], { stacks, vars: { 'bid.0': 5, 'bid.1': 6 } })).toBe('Cup')
  expect(title(null, { stacks, vars: { 'bid.0': 5, 'bid.1': 6 } })).toBe('Bid')
  expect(title(null, { stacks: {}, vars: { 'bid.0': 'high' } })).toBeUndefined()
})

test('those who play together get one line for their score, or no chart', () => {
  const variables = [
    { name: 'lives', initial: 3 },
    { name: 'saved', initial: 0 },
  ]
  const rules = { cooperative: true, variables } as Rules
  const chart = (vars: Record<string, number>) =>
    chartOf(rules, snapshot({ table: { stacks: {}, vars }, result: { winners: [], reason: 'played', scores: [2, 2] } }))
  expect(chart({ lives: 2, saved: 2 })).toMatchObject({ title: 'Saved', sides: [[0, 1]] })
  expect(chart({ lives: 2, saved: 1 })).toBeUndefined()
})
