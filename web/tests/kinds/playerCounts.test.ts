import { expect, test } from 'vitest'
import { playerCounts } from '@/kinds/playerCounts'

test.each([
  [[1], '1 player'],
  [[2, 3], '2 or 3 players'],
  [[2, 3, 4, 5], '2 to 5 players'],
  [[2, 4, 6], '2, 4, or 6 players'],
])('a game for %j is for %s', (counts, words) => {
  expect(playerCounts(counts)).toBe(words)
})
