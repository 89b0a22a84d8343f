import { expect, test } from 'vitest'
import { playerCounts, usualCount } from '@/kinds/playerCounts'

test.each([
  [[1], '1 player'],
  [[2, 3], '2 or 3 players'],
  [[2, 3, 4, 5], '2 to 5 players'],
  [[2, 4, 6], '2, 4, or 6 players'],
])('a game for %j is for %s', (counts, words) => {
  expect(playerCounts(counts)).toBe(words)
})

test.each([
  [[1], 1],
  [[1, 2, 3, 4], 2],
  [[2, 4], 2],
  [[3, 4, 5], 4],
  [[2, 3, 4, 5, 6, 7, 8, 9], 6],
  [[5, 6, 7, 8, 9, 10, 11, 12], 7],
  [[10, 12], 10],
])('a game for %j is suggested for %i', (counts, usual) => {
  expect(usualCount(counts)).toBe(usual)
})
