import { expect, test } from 'vitest'
import { describeChange } from '@/games/generic/model/logLines'
import type { GameEvent, Look } from '@/protocol'
import { describe, type Wording } from '@/words/narration'
import { plain } from '@/words/sentence'
import { snapshot } from '../../fixtures'
import { announce, move, rulesWith, stackOf, stackRule, variableRule } from './looks'

const before = snapshot({ table: { stacks: { prize: stackOf('10D') }, vars: { pot: 0 } } })
const acted: GameEvent = { type: 'acted', seat: 1 }
const pot: GameEvent = { type: 'set', path: ['pot'], value: 4 }
const own = (name: string, others: 'faces' | 'count') => stackRule(name, { per_seat: true, others })

function lines(look: Look | undefined, ...events: GameEvent[]): string[] {
  const rules = rulesWith(look, {
    stacks: [stackRule('prize'), own('hand', 'count'), own('bid', 'count'), own('spent', 'faces')],
    variables: [variableRule('pot')],
  })
  const wording: Wording = { out: look?.out, describe: (...given) => describeChange(rules, ...given) }
  return events.map((event) => describe(event, before, wording, events)).flatMap((line) => (line ? plain(line) : []))
}

test('a look’s line takes the place of an announcement’s text, and reads the table as it was', () => {
  const won = announce('won', '{seat} wins {card}', { seat: 1, card: 'QS' })
  expect(lines({ lines: { won: '{seat} takes the {prize}.' } }, acted, won, pot)).toEqual(['Bo takes the 10♦.'])
  expect(lines({}, acted, won, pot)).toEqual(['Bo wins Q♠'])
  expect(lines({ lines: { won: '' } }, acted, won, pot)).toEqual([])
  expect(lines({ lines: {} }, announce('constructor', 'Built'))).toEqual(['Built'])
})

test('a stack’s line tells the move, and counts the cards that are hidden', () => {
  const look = { stacks: { bid: { line: '{seat} bids {cards}.' } } }
  expect(lines(look, acted, move('hand.1', 'bid.1', 'QS', '2H'), pot)).toEqual(['Bo bids Q♠ and 2♥.'])
  expect(lines(look, acted, move('hand.1', 'bid.1', null, null))).toEqual(['Bo bids 2 cards.'])
})

test('a card that passes through a stack is told once', () => {
  const events = [acted, move('hand.1', 'bid.1', null), move('bid.1', 'spent.1', 'QS')]
  const bid = { line: '{seat} has bid.' }
  expect(lines({ stacks: { bid, spent: { line: 'Bid: {cards}' } } }, ...events)).toEqual(['Bid: Q♠'])
  expect(lines({ stacks: { bid, spent: { line: '' } } }, ...events)).toEqual(['Bo has bid.'])
})

test('a face gets a line of its own only if the announcement does not have it', () => {
  const shown = move('hand.1', 'prize', 'QS')
  expect(lines({}, acted, shown, announce('played', 'Played', { card: 'QS' }))).toEqual(['Played'])
  expect(lines({}, acted, shown, announce('played', 'Played'))).toEqual(['Bo moved Q♠ to Prize', 'Played'])
})

test('where the author says nothing, the log still says who moved', () => {
  expect(lines({ stacks: { bid: { line: '' } } }, acted, move('hand.1', 'bid.1', null))).toEqual(['Bo made a move'])
  expect(lines({ variables: { pot: { draw: 'pointer' } } }, acted, pot)).toEqual(['Bo made a move'])
})

test('a reveal without text says what was revealed', () => {
  const reveal = (data: Record<string, unknown>): GameEvent => ({
    type: 'announce',
    name: 'has_ace',
    data,
    reveals: true,
  })
  expect(lines(undefined, acted, reveal({ value: true, seat: 0 }))).toEqual(['Has ace (Ada): Yes'])
  expect(lines({}, reveal({ value: null }))).toEqual(['Has ace: none'])
})

test('a seat goes out in the look’s word', () => {
  const out: GameEvent = { type: 'seat', change: 'out', seat: { ...before.seats[1]!, out: 1 } }
  expect(lines({ out: 'dead' }, out)).toEqual(['Bo is dead.'])
})

test('what a timer or a bot did is not put down to the player', () => {
  const look = { stacks: { bid: { line: '{seat} bids.' } } }
  const bids = move('hand.1', 'bid.1', null)
  expect(lines(look, { ...acted, by_bot: true }, bids)).toEqual(['For Bo, a bot bids.'])
  expect(lines(look, { type: 'acted', seat: 0, late: true }, { ...acted, late: true }, bids)).toEqual([
    'Time ran out, so the table played for Ada',
    'Time ran out. For Bo, the table bids.',
  ])
})

test('a move with no other words gets its phase’s line', () => {
  const acted: GameEvent = { type: 'acted', seat: 1 }
  const logged = (line: string) => {
    const sentence = describeChange(rulesWith({ phases: { vote: { line } } }), acted, snapshot({ phase: 'vote' }), [
      acted,
    ])
    return sentence && plain(sentence)
  }
  expect(['{seat} has voted.', ''].map(logged)).toEqual(['Bo has voted.', null])
})
