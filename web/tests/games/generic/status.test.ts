import { expect, test } from 'vitest'
import { promptOf, whyWon } from '@/games/generic/model/status'
import type { ActionRule, Look, Result, Snapshot } from '@/protocol'
import { statusLine } from '@/words/narration'
import { plain } from '@/words/sentence'
import { seatsOf, snapshot } from '../../fixtures'
import { rulesWith, stackOf, stackRule } from './looks'

const action = (type: string, phase = 'play'): ActionRule => ({ type, listed: true, phases: [phase], schema: {} })
const phases = { play: { prompt: 'Bid for the {prize}', waiting: 'Still to bid: {active}' } }
const seats = seatsOf('Ada', 'Bo', 'Cy')
const table = { stacks: { prize: stackOf('QS') }, vars: {} }
const theirs = { active: [1, 2], legal: [] }

function line(look: Look | undefined, change: Partial<Snapshot> = {}, shown: Partial<Snapshot> = {}): string {
  const actions = [action('bid'), action('call', 'late'), action('pass', 'late')]
  const rules = rulesWith(look, { actions, stacks: [stackRule('prize')] })
  const now = snapshot({ seats, table, phase: 'play', legal: [{ type: 'bid', card: 'QS' }], ...change })
  return plain(statusLine(now, { out: look?.out, prompt: (...both) => promptOf(rules, ...both) }, { ...now, ...shown }))
}

test('a guide comes before a phase’s prompt, and each says whose turn it is', () => {
  expect(line({ phases }, { guide: { prompt: 'Pay {prize}' } })).toBe('Your turn: pay {prize}')
  expect(line({ phases }, { guide: { prompt: 'Your turn, in secret' } })).toBe('Your turn, in secret')
  expect(line({ phases })).toBe('Your turn: bid for the Q♠')
  expect(line({ phases }, theirs)).toBe('Still to bid: Bo and Cy')
})

test('without the author’s words, the line is made from the actions', () => {
  expect(line(undefined)).toBe('Your turn: bid a card')
  expect(line(undefined, theirs)).toBe('Waiting for Bo and Cy to bid')
  const late = { phase: 'late', legal: [{ type: 'call' }, { type: 'pass' }] }
  expect(line({ actions: { call: { label: 'Call it a lie' } } }, late)).toBe('Your turn: call it a lie or pass')
  expect(line(undefined, { ...late, ...theirs })).toBe('Waiting for Bo and Cy')
})

test('a turn is over as soon as the move begins to be shown', () => {
  expect(line({ phases }, { active: [0, 1] }, { active: [1] })).toBe('Still to bid: Bo')
  expect(line({ phases }, {}, { active: [] })).toBe('One moment…')
})

test('after a secret turn the line is the one that everybody has', () => {
  const night = { phases: { play: { waiting: 'It is night' } } }
  expect([[1], []].map((active) => line(night, { active, legal: [] }))).toEqual(['It is night', 'It is night'])
})

test('a pause, and a seat that is out, come before the author’s words', () => {
  const withSeat = (seat: number, change: object) => ({ seats: seats.with(seat, { ...seats[seat]!, ...change }) })
  const paused = { status: 'waiting' as const, active: [], legal: [], ...withSeat(1, { connected: false }) }
  expect(line({ phases }, paused)).toBe('Paused · Waiting for Bo to come back')
  expect(line({ phases, out: 'dead' }, withSeat(0, { out: 1 }))).toBe('You are dead, and can stay to watch')
  expect(line({ phases }, withSeat(0, { resigned: true }))).toBe('You are out: a bot has your seat')
})

test('the end says why the winner won, if the table shows it', () => {
  function why(change: Partial<Result>, rules = rulesWith({ score_unit: 'chip' }), end = snapshot({ seats })) {
    const sentence = whyWon(rules, { winners: [1], reason: 'played', scores: [5, 1200, 9], ...change }, end)
    return sentence && plain(sentence)
  }
  expect(why({ text: 'The game was played to its end.' })).toBe('Bo has the most chips: 1,200.')
  expect(why({ winners: [0] }, rulesWith(undefined, { lowest_wins: true }))).toBe('Ada has the lowest score: 5.')
  const alone = snapshot({ seats: seats.map((seat) => (seat.seat === 1 ? seat : { ...seat, out: 1 })) })
  expect(why({}, undefined, alone)).toBe('Bo is the last player left.')
  for (const other of [{ text: 'Checkmate.' }, { winners: [2] }, { reason: 'resigned' as const }, { scores: null }]) {
    expect(why(other)).toBeUndefined()
  }
})
