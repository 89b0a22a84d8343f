import { expect, test } from 'vitest'
import { passagesOf } from '@/rules/passages'

const STEPS = [
  { number: 1, text: 'Draw.' },
  { number: 2, text: 'Play\nor pass.' },
]

test.each(['\n', '\n\n'])('numbered lines with %j between them are one list', (gap) => {
  expect(passagesOf(`In turn:${gap}1. Draw.${gap}2. Play\nor pass.\n\nThe end.`)).toEqual([
    'In turn:',
    STEPS,
    'The end.',
  ])
})

test('a sentence that is wrapped before its last number stays a sentence', () => {
  expect(passagesOf('You win with all\n25. Then it ends.')).toEqual(['You win with all\n25. Then it ends.'])
})
