import { computed, ref, watch } from 'vue'
import type { Action, Rules, Snapshot, StackView } from '@/protocol'
import type { Table } from '@/table/context'
import { placeOf } from '../../model/board'
import { spreadsOf } from '../../model/layout'
import { positionsOf, shuffled } from './forms'
import { drawnSpreads, isMeant } from '../pointers'

const facesIn = (stack?: StackView) => stack?.cards.map(({ face }) => face) ?? []

/** The stack that holds all the items: the seat's own, or else a shared one. */
function sourceOf(items: unknown[], { stacks }: Rules, { table, you }: Snapshot): string | undefined {
  const names = stacks.filter(({ board }) => !board).map(({ name }) => name)
  return [...names.map((name) => `${name}.${you.seat}`), ...names].find(
    (name) => !positionsOf(items, facesIn(table.stacks[name])).includes(-1),
  )
}

/** The open move that the look wants arranged on a board, with the places that it fills there. */
function planOf(rules: Rules, snapshot: Snapshot) {
  const { seat } = snapshot.you
  for (const { type, fields } of snapshot.forms ?? []) {
    for (const [field, { kind, choices: items = [], min }] of Object.entries(fields)) {
      const { stack, squares } = rules.look?.actions?.[type]?.fields?.[field] ?? {}
      if (kind !== 'arrangement' || !squares) continue
      const { name, board } = spreadsOf(rules, snapshot).find(({ name }) => isMeant(name, stack, seat)) ?? {}
      const places = (squares[seat!] ?? []).flatMap((square) => (board && placeOf(square, board)) ?? []).slice(0, min)
      const source = sourceOf(items, rules, snapshot)
      if (name && places.length === min) return { type, field, items, board: name, places, source }
    }
  }
}

/**
 * An arrangement that is being made on a board. It lasts until the update that answers it has been shown, so the
 * pieces do not jump back in between.
 */
export function createArrangement(rules: Rules, { snapshot, settled, recorded }: Table) {
  const plan = computed(() => (recorded ? undefined : planOf(rules, settled.value)))
  /** Positions in the plan's items: first those on the board, place by place, and then any that are left out. */
  const order = ref<number[]>([])
  const shuffle = () => (order.value = shuffled([...(plan.value?.items.keys() ?? [])]))
  watch(() => JSON.stringify(plan.value), shuffle, { immediate: true, flush: 'sync' })

  /** A card for each item: the real one where there is one, so that it keeps its id and its deck. */
  const cards = computed(() => {
    const { items = [], source = '' } = plan.value ?? {}
    const stack = settled.value.table.stacks[source]
    return positionsOf(items, facesIn(stack)).map(
      (found, item) => stack?.cards[found] ?? { id: `draft-${item}`, face: String(items[item]) },
    )
  })

  const shown = computed((): Snapshot => {
    const { table } = snapshot.value
    if (!plan.value) return snapshot.value
    const { board, places, source = '' } = plan.value
    const [onto, from] = [table.stacks[board]!, table.stacks[source]]
    const laid = places
      .map((at, index) => ({ ...cards.value[order.value[index]!]!, at }))
      .filter(({ at, id }) => !onto.cards.some((card) => card.at === at || card.id === id))
    const all = [...onto.cards, ...laid].sort((one, other) => one.at - other.at)
    const stacks = { ...table.stacks, [board]: { ...onto, count: onto.count + laid.length, cards: all } }
    if (from) {
      const kept = from.cards.filter(({ id }) => !laid.some((card) => card.id === id))
      const left = from.places ? kept : kept.map((card, at) => ({ ...card, at }))
      stacks[source] = { ...from, count: from.count - from.cards.length + kept.length, cards: left }
    }
    return { ...snapshot.value, table: { ...table, stacks } }
  })

  /** For the key of each piece that can be swapped, where it is in `order`. */
  const slots = computed(() => {
    const ids = order.value.map((item) => cards.value[item]?.id)
    const cells = plan.value ? drawnSpreads(rules, shown.value).flatMap(({ cells }) => cells) : []
    const found = cells.map(({ key, pieces }) => [key, ids.indexOf(pieces.at(-1)?.id ?? '')] as const)
    return new Map(found.filter(([, slot]) => slot >= 0))
  })

  function swap(one: string, other: string) {
    const [first, second] = [slots.value.get(one)!, slots.value.get(other)!]
    order.value = order.value.with(first, order.value[second]!).with(second, order.value[first]!)
  }

  /** Puts the pieces where an action has them, if it is the one that is being arranged. */
  function layOut(action: Action) {
    if (!plan.value || plan.value.type !== action.type) return
    const laid = positionsOf(action[plan.value.field] as unknown[], plan.value.items)
    order.value = [...laid, ...order.value.filter((item) => !laid.includes(item))]
  }

  const value = computed(() => plan.value?.places.map((_, slot) => plan.value!.items[order.value[slot]!]))

  return { plan, shown, slots, value, swap, shuffle, layOut }
}
