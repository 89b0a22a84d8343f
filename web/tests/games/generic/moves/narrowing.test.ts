import { expect, test } from 'vitest'
import { narrowed, wishing } from '@/games/generic/moves/narrowing'

const bids = Array.from({ length: 150 }, (_, n) => ({ quantity: 1 + Math.floor(n / 6), face: 1 + (n % 6) })).slice(16)
const fields = ['quantity', 'face']

test('a form reaches every legal action', () => {
  for (const bid of bids) {
    expect(narrowed(bids, fields, { quantity: `${bid.quantity}`, face: `${bid.face}` }).action).toBe(bid)
  }
})

test('a form never settles on what the fields before rule out', () => {
  expect(narrowed(bids, fields, { face: '2' }).action).toEqual({ quantity: 3, face: 5 })
})

test('wishing for a lower face raises the quantity', () => {
  expect(narrowed(bids, fields, wishing(bids, fields, {}, 'face', '2')).action).toEqual({ quantity: 4, face: 2 })
})
