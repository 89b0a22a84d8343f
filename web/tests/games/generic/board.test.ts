import { expect, test } from 'vitest'
import { boardFor, placeOf } from '@/games/generic/model/board'

const rule = { width: 3, height: 2, blocked: [[2, 0]], rotation: { 1: 90, 2: 180, 3: 270 } }

test.each([
  [null, 'a2 b2 c2 / a1 b1 #'],
  [0, 'a2 b2 c2 / a1 b1 #'],
  [1, 'a1 a2 / b1 b2 / # c2'],
  [2, '# b1 a1 / c2 b2 a2'],
  [3, 'c2 # / b2 b1 / a2 a1'],
])('seat %s sees %s', (seat, drawing) => {
  const rows = boardFor(rule, seat).rows.map((row) => row.map(({ name, blocked }) => (blocked ? '#' : name)))
  expect(rows.map((row) => row.join(' ')).join(' / ')).toBe(drawing)
})

test('only a square of the board has a place, however the board is turned', () => {
  const values = [[2, 1], [3, 0], [0, -1], [1], ['a', 'b'], 4]
  expect(values.map((value) => placeOf(value, boardFor(rule, 1)) ?? null)).toEqual([5, null, null, null, null, null])
})
