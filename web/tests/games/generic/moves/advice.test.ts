import { expect, test } from 'vitest'
import { isSameMove } from '@/games/generic/moves/advice'
import type { Form, GuidedAction } from '@/protocol'
import { asked } from './tables'

const PASS: Form = {
  type: 'pass',
  fields: { cards: { kind: 'cards', stack: 'hand.0', choices: ['9S', '2H', '3H'], min: 2, max: 2 } },
}

test.each<[GuidedAction, string, [string, number][]]>([
  [{ action: { type: 'play', card: '2H' } }, 'Play 2♥', [['hand.0', 1]]],
  [
    { action: { type: 'pass', cards: ['9S', '3H'] }, label: 'Pass left' },
    'Pass left (9♠ and 3♥)',
    [
      ['hand.0', 0],
      ['hand.0', 2],
    ],
  ],
  [
    { action: { type: 'march', from: [0, 0], to: [0, 1] } },
    'March (a1 to a2)',
    [
      ['board', 0],
      ['board', 3],
    ],
  ],
  [{ action: { type: 'buy', at: 1, stack: 'market' } }, 'Buy (the 2nd card)', [['market', 1]]],
])('the hint %j is put into words and marked, and is not sent', (move, words, places) => {
  const table = asked({ legal: [move.action], forms: [PASS] })
  expect(table.advise(move)).toBe(words)
  expect([...table.advised.value!]).toEqual(places.map((place) => table.at(...place)))
  expect([table.sent, table.path.value]).toEqual([[], []])
})

test('a square of a variable, a seat and a number that the label leaves out are named', () => {
  const { advise } = asked({})
  expect(advise({ action: { type: 'plant', x: 0, y: 1 } })).toBe('Plant (row 2, column 1)')
  expect(advise({ action: { type: 'vote', seat: 2 }, label: 'Accuse' })).toBe('Accuse (Cy)')
  expect(advise({ action: { type: 'hint', seat: 1, about: 9 }, label: 'Tell Bo' })).toBe('Tell Bo (9)')
  const pointing: GuidedAction = { action: { type: 'hint', seat: 1, about: 9 }, touches: [['hand.1', 0]] }
  expect(advise(pointing)).toBe('Hint 9 (Bo)')
})

test('the order of picking does not make another move', () => {
  const pass = (...cards: string[]) => ({ type: 'pass', cards })
  expect([pass('2H', '9S'), pass('9S', '3H')].map((each) => isSameMove(each, pass('9S', '2H')))).toEqual([true, false])
})
