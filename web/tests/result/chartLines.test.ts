import { expect, test } from 'vitest'
import type { Snapshot } from '@/protocol'
import { describeChart, foremost, linesOf, thinned } from '@/result/chartLines'
import { acted, beforeStart, set, snapshot, update } from '../fixtures'

test('the chart has a value for each move, and says its story in words', () => {
  const updates = [3, 9, 4].map((points, at) => update(at + 1, [acted, set('points.0', points)]))
  const value = ({ table }: Snapshot, seat: number) => Number(table.vars[`points.${seat}`] ?? 0)
  const lines = linesOf(
    { base: beforeStart, updates: [...updates, update(4), update(5, [set('marker', 5)])] },
    { title: 'Points', value },
  )
  expect(describeChart('Points', lines)).toBe(
    'Points over 2 moves. Ada: from 3 to 4; at most 9, after move 1. Bo: 0 throughout.',
  )
  const long = thinned(Array.from({ length: 2000 }, (_, at) => at))
  expect([long.length, long[0], long.at(-1), thinned([7])]).toEqual([80, 0, 1999, [7, 7]])
})

test('of a crowd, the viewer’s line and the best three stand out', () => {
  const lines = Array.from({ length: 12 }, (_, seat) => ({ who: [], seats: [seat], values: [] }))
  const ranks = lines.map((_, seat) => 12 - seat)
  const end = snapshot({ result: { winners: [11], reason: 'played', scores: null, ranks } })
  expect(foremost(lines, end).flatMap(({ seats }) => seats)).toEqual([0, 11, 10, 9])
  expect(foremost(lines.slice(0, 5), end)).toHaveLength(5)
})
