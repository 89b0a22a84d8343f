import { expect, test } from 'vitest'
import { lastMove, leadingUpTo, moveBefore, recapLines } from '@/games/generic/model/recap'
import type { Entry } from '@/history/log'
import { rulesWith } from './looks'

const entry = (version: number, topic: string, type: Entry['type'] = 'announce'): Entry => ({
  key: `${version}.${topic}`,
  version,
  at: '',
  type,
  topic,
  sentence: [topic],
})
const entries = [
  entry(1, 'won'),
  ...['call', 'shown', 'won', 'hand'].map((topic) => entry(2, topic)),
  entry(3, 'fold'),
  entry(3, 'board', 'move'),
  entry(4, 'away', 'seat'),
]
const keys = (lines: Entry[]) => lines.map(({ key }) => key)

test('the summary is that of the newest round', () => {
  expect(keys(recapLines(rulesWith({ recap: { lines: ['won', 'shown'] } }), entries))).toEqual(['2.shown', '2.won'])
  expect(recapLines(rulesWith(), entries)).toEqual([])
})

test('coming and going is no move', () => {
  expect(keys(lastMove(entries))).toEqual(['3.fold', '3.board'])
  expect(lastMove([])).toEqual([])
})

test('a summary is told with what led up to it, and without the next deal', () => {
  const summary = recapLines(rulesWith({ recap: { lines: ['won'] } }), entries)
  expect(keys(leadingUpTo(summary, entries))).toEqual(['2.call', '2.shown', '2.won'])
  expect(leadingUpTo([], entries)).toEqual([])
})

test('the move before the last is kept whole', () => {
  expect(keys(moveBefore(entries))).toEqual(['2.call', '2.shown', '2.won', '2.hand'])
  expect(moveBefore(entries.slice(0, 1))).toEqual([])
})
