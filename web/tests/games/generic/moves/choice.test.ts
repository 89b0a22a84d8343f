import { describe, expect, test } from 'vitest'
import { nextTick, ref } from 'vue'
import { createChoice } from '@/games/generic/moves/choice'
import { narrowed, offersOf } from '@/games/generic/moves/offers'
import type { Action, ActionRule, Rules, StackRule, StackView, VariableRule } from '@/protocol'
import type { Table } from '@/table/context'
import { snapshot } from '../../../fixtures'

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
