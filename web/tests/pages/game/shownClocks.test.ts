import { expect, test } from 'vitest'
import { shownClocks } from '@/pages/game/shownClocks'
import type { Snapshot } from '@/protocol'
import { seatsOf, snapshot } from '../../fixtures'

const table = (clocks: number[], fields: Partial<Snapshot> = {}) =>
  snapshot({
    seats: seatsOf(...clocks.map((_, seat) => `Player ${seat}`)),
    clocks,
    you: { role: 'player', seat: 2 },
    ...fields,
  })

test('up to four clocks are shown in the order of their seats', () => {
  expect(shownClocks(table([40, 30, 20, 10]))).toEqual([0, 1, 2, 3])
})

test('a large table shows the viewer’s clock, the one that runs, and the lowest of those still in the game', () => {
  const large = table([50, 0, 90, 70, 20, 80], {
    timers: [{ kind: 'clock', seat: 5, seconds: 80, ends_at: '2027-01-01T00:00:00Z' }],
  })
  large.seats[1]!.out = true
  expect(shownClocks(large)).toEqual([2, 5, 4, 0])
})
