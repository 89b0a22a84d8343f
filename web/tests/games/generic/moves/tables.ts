/** Small games for the tests of moves, and a table that records what is sent. */
import { computed, shallowRef } from 'vue'
import { spreadsOf } from '@/games/generic/model/layout'
import { captionOf } from '@/games/generic/moves/captions'
import { createChoice } from '@/games/generic/moves/choice'
import { describeMove } from '@/games/generic/moves/advice'
import type { Action, ActionRule, GuidedAction, Look, Rules, Snapshot, StackRule, StackView } from '@/protocol'
import type { Table } from '@/table/context'
import { plain } from '@/words/sentence'
import { seatsOf, snapshot } from '../../../fixtures'

const seen = (name: string, sight: StackRule['others']) => ({
  name,
  per_seat: false,
  owner: sight,
  others: sight,
  observers: sight,
  public: sight,
})
const action = (type: string, ...fields: string[]): ActionRule => ({
  type,
  listed: true,
  phases: ['play'],
  schema: { properties: Object.fromEntries(fields.map((field) => [field, {}])) },
})
const holding = (stack: string, ...faces: string[]): StackView => ({
  count: faces.length,
  cards: faces.map((face, at) => ({ at, id: `${stack}${at}`, face, deck: /^[a-z]/.test(face) ? 'coins' : 'cards' })),
})

const bazaar: Rules = {
  version: 1,
  title: 'Bazaar',
  text: '',
  closed: false,
  decks: [
    { name: 'cards', faces: ['9S', '2H', '3H', '9H', 'KD', 'QC'], values: {} },
    { name: 'coins', faces: ['gold', 'gold', 'tin'], values: {} },
  ],
  stacks: [
    { ...seen('market', 'faces'), places: 2 },
    { ...seen('town', 'faces'), places: 4, layout: 'grid' },
    { ...seen('board', 'faces'), places: 6, board: { width: 3, height: 2, blocked: [], rotation: {} } },
    seen('bank', 'faces'),
    { ...seen('hand', 'faces'), per_seat: true },
  ],
  variables: [{ ...seen('field', 'faces'), initial: null }],
  actions: [
    action('play', 'card'),
    action('discard', 'card'),
    action('build', 'card', 'place'),
    action('buy', 'at'),
    action('plant', 'x', 'y'),
    action('march', 'from', 'to'),
    action('vote', 'seat'),
    action('send', 'team'),
    action('pass', 'cards'),
    action('hint', 'seat', 'about'),
    action('deploy', 'pieces'),
  ],
}
const stacks = {
  market: { ...holding('m', '9S', 'KD'), places: 2 },
  town: { count: 0, cards: [], places: 4 },
  board: { ...holding('b', 'QC', 'QC'), places: 6 },
  bank: holding('c', 'gold', 'tin', 'gold'),
  'hand.0': holding('h', '9S', '2H', '3H'),
  'hand.1': holding('i', '9H', '2H', '9S'),
}
const field = [
  [null, 'X'],
  [null, null],
]

/** Ada's seat, when she is asked this. `at(stack, position)` is the key of what is drawn there. */
export function asked(asking: Partial<Snapshot>, look: Look = {}) {
  const rules = { ...bazaar, look }
  const now = shallowRef(snapshot({ seats: seatsOf('Ada', 'Bo', 'Cy'), table: { stacks, vars: { field } }, ...asking }))
  const pending = shallowRef<Action | null>(null)
  const advice = shallowRef<GuidedAction | null>(null)
  const sent: Action[] = []
  const table = {
    snapshot: now,
    settled: now,
    legal: computed(() => (pending.value ? [] : now.value.legal)),
    forms: computed(() => (!pending.value && now.value.forms) || []),
    pending,
    advice,
    act: (chosen: Action) => sent.push((pending.value = chosen)),
  }
  const choice = createChoice(rules, table as unknown as Table)
  const cellsOf = (stack: string) => spreadsOf(rules, choice.shown.value).find(({ name }) => name === stack)!.cells
  const at = (stack: string, position: number) => cellsOf(stack).find((cell) => cell.at === position)!.key
  return {
    ...choice,
    sent,
    at,
    states: (stack: string) => [0, 1, 2].map((position) => choice.stateOf(at(stack, position))),
    captions: () => choice.ready.value.map((offer) => plain(captionOf(offer, { rules, snapshot: now.value }))),
    update: (changes: Partial<Snapshot>) => (now.value = { ...now.value, ...changes }),
    /** Shows a hint, and returns its words. */
    advise: (move: GuidedAction) => plain(describeMove(rules, now.value, (advice.value = move))!),
    refuse: () => (pending.value = null),
  }
}
