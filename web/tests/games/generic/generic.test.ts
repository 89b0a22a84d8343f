import { describe, expect, test } from 'vitest'
import { plaquesOf, showLongHands, spreadsOf } from '@/games/generic/model/layout'
import { describeChange } from '@/games/generic/model/logLines'
import { shapeOf } from '@/games/generic/model/pieces'
import { formatValue, humanize } from '@/games/generic/model/wording'
import type { ActionRule, GameEvent, Rules, StackRule, StackView, VariableRule } from '@/protocol'
import { plain } from '@/words/sentence'
import { seatsOf, snapshot } from '../../fixtures'

const seen = (name: string, sight: StackRule['others']) => ({
  name,
  per_seat: false,
  owner: sight,
  others: sight,
  observers: sight,
  public: sight,
})
const variable = (name: string, label?: string): VariableRule => ({ ...seen(name, 'faces'), initial: null, label })
const action = (type: string, ...fields: string[]): ActionRule => ({
  type,
  listed: true,
  phases: ['play'],
  schema: { properties: Object.fromEntries(fields.map((field) => [field, {}])) },
})
const holding = (...faces: string[]): StackView => ({
  count: faces.length,
  cards: faces.map((face, at) => ({ at, id: `${face}${at}`, face, deck: /^[a-z]/.test(face) ? 'coins' : 'cards' })),
})

const rules: Rules = {
  version: 1,
  title: 'Bazaar',
  text: '',
  closed: false,
  decks: [
    { name: 'cards', faces: ['9S', '2H', 'KD'], values: {} },
    { name: 'coins', faces: ['gold', 'gold', 'tin'], values: {} },
  ],
  stacks: [
    seen('deck', 'count'),
    { ...seen('market', 'faces'), places: 2 },
    { ...seen('town', 'faces'), places: 4, layout: 'grid', label: 'Old town' },
    seen('bank', 'faces'),
    { ...seen('hand', 'count'), per_seat: true, owner: 'faces' },
  ],
  variables: [variable('field'), variable('notes', ''), variable('pot')],
  actions: [
    action('play', 'card'),
    action('build', 'card', 'place'),
    action('buy', 'at'),
    action('plant', 'x', 'y'),
    action('bid', 'quantity', 'face'),
    action('pass'),
  ],
}
const field = [
  [null, 'X'],
  [null, null],
]
const stacks = {
  box: holding('KD'),
  deck: holding('KD', '2H'),
  market: { ...holding('9S', 'KD'), places: 2 },
  town: { count: 0, cards: [], places: 4 },
  bank: holding('gold', 'tin', 'gold'),
  'hand.0': holding('9S', '2H'),
  'hand.1': { count: 3, cards: [] },
}
const now = snapshot({ table: { stacks, vars: { field, notes: 1, pot: 3 } } })

describe('the layout', () => {
  const spread = (name: string) => spreadsOf(rules, now).find((each) => each.name === name)!
  const faces = (name: string) => spread(name).cells.map(({ pieces }) => pieces.map(({ face }) => face))

  test('gives long hands that lie face up more room, until their backs show again', () => {
    const hands = (hand: StackView) =>
      spreadsOf(rules, snapshot({ table: { stacks: { 'hand.1': hand }, vars: {} } })).filter(({ owner }) => owner === 1)
    expect(showLongHands(hands(holding('9S', '2H', 'KD', '9S')))).toBe(true)
    expect(showLongHands(hands(holding('9S', '2H')))).toBe(false)
    expect(showLongHands(hands(holding('9S', '2H')), true)).toBe(true)
    expect(showLongHands(hands({ count: 5, cards: [] }), true)).toBe(false)
  })

  test('follows the hints, or else who sees what, and leaves out the box', () => {
    expect(spreadsOf(rules, now).map(({ label, layout }) => `${label} ${layout}`)).toEqual([
      'Deck pile',
      'Market row',
      'Old town grid',
      'Bank row',
      'Hand fan',
      'Hand fan',
    ])
    expect(plaquesOf(rules, now).map(({ label }) => label)).toEqual(['Field', 'Pot'])
  })

  test('keeps a draw pile face down even when its order is known', () => expect(faces('deck')).toEqual([[null, null]]))
  test('shows a count as backs', () => expect(faces('hand.1')).toEqual([[null], [null], [null]]))
  test('heaps tokens by face', () => expect(faces('bank')).toEqual([['gold', 'gold'], ['tin']]))
  test('keeps empty places', () => expect([faces('town'), spread('town').columns]).toEqual([[[], [], [], []], 2]))

  test.each([
    ['dice', ['a', 'b'], 'die'],
    ['things', ['d6', 'd20'], 'die'],
    ['soldiers', ['Guard', 'Guard', 'Baron'], 'printed'],
    ['discards', ['Guard', 'Baron'], 'printed'],
    ['lives', ['life', 'life'], 'token'],
    ['pack', ['AS', 'KS', 'joker'], 'card'],
  ])('takes %s of %j for a %s', (name, faces, shape) => expect(shapeOf({ name, faces, values: {} })).toBe(shape))
})

describe('the log', () => {
  const lines = (...events: GameEvent[]) =>
    events.flatMap((event) => {
      const sentence = describeChange(rules, event, now, events)
      return sentence ? plain(sentence) : []
    })
  const acted: GameEvent = { type: 'acted', seat: 1 }
  const pot: GameEvent = { type: 'set', path: ['pot'], value: 4 }
  const turnedUp: GameEvent = {
    type: 'move',
    source: 'deck',
    target: 'town',
    cards: [{ target: { at: 0, id: 'c', face: 'KD', deck: 'cards' } }],
  }

  test('tells a move that the game does not', () => {
    const drawn: GameEvent = { type: 'move', source: 'deck', target: 'hand.1', cards: [{}, {}] }
    expect(lines(acted, drawn, pot, turnedUp)).toEqual(['Bo got 2 cards from Deck', 'Pot: 4', 'Old town: K♦'])
  })

  test('adds only revealed faces to an announcement', () => {
    expect(lines(acted, pot, turnedUp, { type: 'announce', name: 'x', data: {}, text: 'X' })).toEqual(['Old town: K♦'])
  })

  test('has no line for a card that is shown or marked, or for a change of sight', () => {
    const card = { at: 0, id: 'c', face: 'KD', shown_to: [0] }
    const shown: GameEvent = { type: 'turn', stack: 'hand.1', cards: [{ target: card }] }
    const marked: GameEvent = { type: 'mark', stack: 'hand.1', at: 0, name: 'seen', value: true }
    expect(lines(shown, marked, { type: 'sight', table: now.table, hidden: [] })).toEqual([])
  })

  test('says who moved where nothing else does', () => {
    expect(lines(acted, { type: 'set', path: ['notes'], value: 2 })).toEqual(['Bo made a move'])
    expect(lines(acted, pot)).toEqual(['Bo made a move', 'Pot: 4'])
  })
})

test('names and values are put into words', () => {
  expect(['PlayTurn', 'last_roll', 'Bid Seconds'].map(humanize)).toEqual(['Play turn', 'Last roll', 'Bid seconds'])
  const value = { to_seat: 1, cards: ['10S', 'Mill'], open: true, price: 0, note: null }
  expect(formatValue(value, 'offer', seatsOf('Ada', 'Bo'))).toBe(
    'to seat Bo, cards (10♠, Mill), open Yes, price 0, note –',
  )
})
