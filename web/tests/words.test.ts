import { expect, test } from 'vitest'
import type { Result } from '@/protocol'
import { nameAt } from '@/words/names'
import { describe, statusLine } from '@/words/narration'
import { plain } from '@/words/sentence'
import { seatsOf, snapshot } from './fixtures'

test.each([
  ['Ada', 'Ada'],
  ['Ada', 'Аdа'],
  ['Ada', 'A\u200bda'],
  ['Ada', 'ａｄａ'],
  ['Bill', 'BiII'],
  ['Tom', 'T0rn'],
])('%s and %s are told apart', (one, other) => {
  const seats = seatsOf(one, 'Cy', other)
  expect(seats.map(({ seat }) => nameAt(seats, seat))).toEqual([
    { name: one, tag: 'seat 1' },
    { name: 'Cy' },
    { name: other, tag: 'seat 3' },
  ])
})

test('an announcement’s text is filled in, with seats as names', () => {
  const event = { type: 'announce', name: 'won', data: { seat: 1, points: 7 }, text: '{seat} scored {points}' } as const
  expect(describe(event, snapshot(), {})).toContainEqual({ name: 'Bo' })
  expect(plain(describe(event, snapshot(), {})!)).toBe('Bo scored 7')
})

test.each<[Result['winners'], Result['reason'], string]>([
  [[0], 'resigned', 'You win! · Bo resigned.'],
  [[1], 'timeout', 'Bo wins · Ada ran out of time.'],
  [[0, 1], 'move_limit', 'It’s a draw · The game reached its move limit.'],
  [[], 'aborted', 'No winner · The server’s operator stopped the game.'],
])('winners %j by %s', (winners, reason, line) => {
  expect(plain(statusLine(snapshot({ result: { winners, reason, scores: null } }), {}))).toBe(line)
})
