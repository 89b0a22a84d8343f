import { describe, expect, test } from 'vitest'
import { nextTick, ref } from 'vue'
import { plaquesOf, spreadsOf } from '@/games/generic/model/layout'
import { describeChange, lastMoves } from '@/games/generic/model/logLines'
import { shapeOf } from '@/games/generic/model/pieces'
import { formatValue, humanize } from '@/games/generic/model/wording'
import { createChoice } from '@/games/generic/moves/choice'
import { narrowed, offersOf } from '@/games/generic/moves/offers'
import type { Entry } from '@/history/log'
import type { Action, ActionRule, GameEvent, Rules, StackRule, StackView, VariableRule } from '@/protocol'
import type { Table } from '@/table/context'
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

describe('an action', () => {
  const clicks = (...legal: Action[]) => offersOf(rules, now, legal).map((offer) => offer.clicks.flat())

  test('that names a card is a click on it, in the own hand first', () => {
    expect(clicks({ type: 'play', card: '9S' }, { type: 'play', card: 'KD' })).toEqual([['hand.0/9S0'], ['market/KD1']])
  })

  test('that may name a card which is nowhere to be seen is no click', () => {
    expect(clicks({ type: 'play', card: '9S' }, { type: 'play', card: 'AC' })).toEqual([[], []])
  })

  test('finds its position or square', () => {
    expect(clicks({ type: 'buy', at: 1 }, { type: 'plant', x: 0, y: 1 })).toEqual([['market/KD1'], ['field/1,0']])
  })

  test('is sent after its last click, and a choice outlives the moves of others', async () => {
    const builds = () => ['9S', '2H'].flatMap((card) => [0, 3].map((place) => ({ type: 'build', card, place })))
    const sent: Action[] = []
    const legal = ref<Action[]>(builds())
    const table = {
      settled: ref(now),
      legal,
      forms: ref([]),
      pending: ref(null),
      act: (chosen: Action) => sent.push(chosen),
    }
    const { marks, click } = createChoice(rules, table as unknown as Table)
    expect([...marks.value.keys()]).toEqual(['hand.0/9S0', 'hand.0/2H1'])
    click('hand.0/2H1')
    legal.value = builds()
    await nextTick()
    expect([sent, [...marks.value.keys()]]).toEqual([[], ['town/0', 'town/3']])
    click('town/3')
    expect(sent).toEqual([{ type: 'build', card: '2H', place: 3 }])
  })
})

describe('a form', () => {
  const bids = Array.from({ length: 150 }, (_, n) => ({ quantity: 1 + Math.floor(n / 6), face: 1 + (n % 6) })).slice(16)
  const fields = ['quantity', 'face']

  test('reaches every legal action', () => {
    for (const bid of bids) {
      expect(narrowed(bids, fields, { quantity: `${bid.quantity}`, face: `${bid.face}` }).action).toBe(bid)
    }
  })

  test('offers only what the fields before allow, and never settles on anything else', () => {
    const { rows, action } = narrowed(bids, fields, { face: '2' })
    expect(rows[1]).toMatchObject({ all: ['1', '2', '3', '4', '5', '6'], possible: ['5', '6'] })
    expect(action).toEqual({ quantity: 3, face: 5 })
  })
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

  test('keeps the outcome of a round beside the next move, whoever comes and goes', () => {
    const types = ['move', 'announce', 'move', 'move', 'seat'] as const
    const entries = types.map((type, version): Entry => ({ key: '', at: '', version, type, sentence: [] }))
    expect(lastMoves(entries, 3).map(([entry]) => entry?.version)).toEqual([1, 3])
    expect(lastMoves(entries, 2).map(([entry]) => entry?.version)).toEqual([3])
  })
})

test('names and values are put into words', () => {
  expect(['PlayTurn', 'last_roll', 'Bid Seconds'].map(humanize)).toEqual(['Play turn', 'Last roll', 'Bid seconds'])
  const value = { to_seat: 1, cards: ['10S', 'Mill'], open: true, price: 0, note: null }
  expect(formatValue(value, 'offer', seatsOf('Ada', 'Bo'))).toBe(
    'to seat Bo, cards (10♠, Mill), open Yes, price 0, note –',
  )
})
