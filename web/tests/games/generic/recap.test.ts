import { expect, test } from 'vitest'
import { lastMove, recapLines } from '@/games/generic/model/recap'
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
