import { expect, test } from 'vitest'
import { fill, lookUp, type Scope } from '@/games/generic/model/templates'
import { plain } from '@/words/sentence'
import { seatsOf, snapshot } from '../../fixtures'
import { rulesWith, stackOf } from './looks'

const scope: Scope = {
  rules: rulesWith({ decks: { cards: { faces: { R1: { title: 'red 1' } } } }, values: { 1: { title: 'ones' } } }),
  snapshot: snapshot({
    seats: seatsOf('Ada', 'Bo', 'Cy', 'Di', 'Ed'),
    active: [0, 1, 2, 3, 4],
    phase: 'night',
    table: {
      vars: { 'bet.0': 5, 'bet.1': 1200, 'bet.2': 7, button: 0, bid: { seat: 1, face: 4 } },
      stacks: { board: stackOf('QS', '2H', '10D'), 'firework.R': stackOf('R1'), deck: { count: 9, cards: [] } },
    },
  }),
}
const filled = (template: string, more: Partial<Scope> = {}) => plain(fill(template, { ...scope, ...more }))

test.each([
  ['{board}', 'Q♠, 2♥ and 10♦'],
  ['{firework.R}', 'red 1'],
  ['{bet.1}', '1,200'],
  ['{button} {button:seat}', '0 Ada'],
  ['{bid.seat} bid {bid.face:die}', 'Bo bid four'],
  ['{bid}', 'seat Bo, face 4'],
  ['{phase}: {active}', 'Night: Ada, Bo and 3 others'],
  ['{deck} {nothing} {bid.no.such} {constructor} {bid.toString}', '– – – – –'],
  ['{ } {a b}', '{ } {a b}'],
])('%s reads as %s', (template, expected) => expect(filled(template)).toBe(expected))

test('values at hand come first, and are never read as templates', () => {
  expect(filled('{bid} {about:value} {word}', { values: { bid: '{board}', about: '1', word: 'AS' } })).toBe(
    '{board} ones AS',
  )
  expect(filled('{winners}, {target}', { values: { winners: [1, 2], target: 100 } })).toBe('Bo and Cy, 100')
  expect(filled('{seat}', { values: { seat: null } })).toBe('–')
})

test('the seat in question is the given one, the one among the values, or the viewer’s', () => {
  expect(lookUp('bet', { ...scope, seat: 2, values: { seat: 1 } })).toBe(7)
  expect(lookUp('bet', { ...scope, values: { seat: 1 } })).toBe(1200)
  expect(lookUp('bet', scope)).toBe(5)
  expect(lookUp('board', scope)).toEqual(['QS', '2H', '10D'])
})

test('right-to-left text reorders nothing around it', () => {
  expect(filled('{word}!', { values: { word: '\u202eabc\u2069' } })).toBe('\u2068abc\u2069!')
  expect(filled('שלום {bet}')).toBe('\u2068שלום 5\u2069')
})
