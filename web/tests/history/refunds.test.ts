import { expect, test } from 'vitest'
import { refundIn, withRefundsSummed } from '@/history/refunds'
import type { GameEvent } from '@/protocol'
import { describe } from '@/words/narration'
import { plain } from '@/words/sentence'
import { snapshot } from '../fixtures'

test('the parts of one refund make one line for each seat', () => {
  const text = '{seat} gets {seconds} s back, because the server was interrupted.'
  const refund = (seat: number, seconds: number): GameEvent => ({
    type: 'announce',
    name: 'time_given_back',
    data: { seat, seconds },
    text,
  })
  const bid: GameEvent = { type: 'announce', name: 'x', data: { seat: 1 }, text: '{seat} bid' }
  const events = [refund(0, 12), refund(1, 12), refund(0, 1), refund(1, 2), bid, refund(0, 5)]
  const entries = events.map((event) => ({
    key: '',
    version: 1,
    at: '',
    type: event.type,
    refund: refundIn(event),
    sentence: describe(event, snapshot(), {})!,
  }))
  expect(withRefundsSummed(entries).map(({ sentence }) => plain(sentence).split(',')[0])).toEqual([
    'Ada gets 13 s back',
    'Bo gets 14 s back',
    'Bo bid',
    'Ada gets 5 s back',
  ])
  expect(plain(withRefundsSummed(entries)[0]!.sentence)).toBe('Ada gets 13 s back, because the server was interrupted.')
})
