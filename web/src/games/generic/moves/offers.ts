import type { Action, ActionRule, Rules, Snapshot } from '@/protocol'
import { placeOf } from '../model/board'
import { isBoard, plaquesOf, type Spread, spreadsOf, squareKey } from '../model/layout'

/** A legal action. It takes one click for each entry of `clicks`, on any of those keys; `fields` are left to choose. */
export interface Offer {
  action: Action
  rule: ActionRule
  clicks: string[][]
  fields: string[]
}

/** A way in which some of an action's fields point at something on the table. */
interface Pointer {
  fields: string[]
  keys(action: Action): string[]
}

function atComponent(field: string, spreads: Spread[], seat: number | null): Pointer {
  const tiers = [
    spreads.filter(({ owner, secret }) => owner === seat && secret),
    spreads.filter(({ owner }) => owner === null),
    spreads.filter(({ owner }) => owner !== null && owner === seat),
    spreads,
  ]
  return {
    fields: [field],
    keys(action) {
      const named = action[field]
      if (typeof named !== 'string') return []
      const found = [spreads.filter(({ name }) => name === action.stack), ...tiers].map((tier) =>
        tier
          .flatMap(({ cells }) => cells)
          .filter(({ pieces }) => pieces.at(-1)?.face === named || pieces.at(-1)?.id === named),
      )
      return found.find((cells) => cells.length)?.map(({ key }) => key) ?? []
    },
  }
}

/**
 * Where an action names no `stack`, the only stack that fits is meant: one that is empty at every legal `place`, or
 * filled at every legal `at`. Failing that, an `at` that stands alone is a card in a hand that its owner cannot see.
 */
function atPosition(field: 'at' | 'place', spreads: Spread[], seat: number | null, actions: Action[]): Pointer {
  const fits = ({ cells }: Spread) =>
    actions.every((action) => cells[action[field] as number]?.pieces.length === (field === 'place' ? 0 : 1))
  const near = spreads.filter(({ fixed, owner }) => fixed && (owner === null || owner === seat))
  const fixed = near.length > 1 ? near.filter(fits) : near
  const standsAlone = actions.every((action) => Object.keys(action).every((key) => key === 'type' || key === 'at'))
  const blind = spreads.filter((spread) => standsAlone && spread.blind && spread.owner === seat && fits(spread))
  const implied = fixed.length ? fixed : blind
  return {
    fields: [field, 'stack'],
    keys(action) {
      const meant = 'stack' in action ? spreads.filter(({ name }) => name === action.stack) : implied
      const cells = meant.length === 1 ? meant[0]!.cells : []
      return cells.filter(({ at }) => at === action[field]).map(({ key }) => key)
    },
  }
}

/** A field that holds `[x, y]` is a square of the only board, or of the only one that is not somebody else's. */
function onBoard(field: string, spreads: Spread[], seat: number | null): Pointer {
  const boards = spreads.filter(({ board, owner }) => board && (owner === null || owner === seat))
  const { board, cells = [] } = boards.length === 1 ? boards[0]! : {}
  return {
    fields: [field],
    keys: (action) =>
      board ? cells.filter(({ at }) => at === placeOf(action[field], board)).map(({ key }) => key) : [],
  }
}

function atSquare(row: string, column: string, rules: Rules, snapshot: Snapshot): Pointer {
  const boards = plaquesOf(rules, snapshot).filter(
    ({ owner, value }) => isBoard(value) && (owner === null || owner === snapshot.you.seat),
  )
  const board = boards.length === 1 ? boards[0] : undefined
  return {
    fields: [row, column],
    keys(action) {
      const square = (board?.value as unknown[][] | undefined)?.[action[row] as number]?.[action[column] as number]
      return board && square !== undefined ? [squareKey(board.name, action[row], action[column])] : []
    },
  }
}

/**
 * A field counts as a click only if it points at something in every action of its type, so a guess at a face is not.
 */
export function offersOf(rules: Rules, snapshot: Snapshot, legal: Action[]): Offer[] {
  const spreads = spreadsOf(rules, snapshot)
  const { seat } = snapshot.you

  function pointerFor(field: string, actions: Action[]): Pointer {
    if (Array.isArray(actions[0]![field])) return onBoard(field, spreads, seat)
    if (field === 'at' || field === 'place') return atPosition(field, spreads, seat, actions)
    if (field === 'row') return atSquare('row', 'column', rules, snapshot)
    if (field === 'y') return atSquare('y', 'x', rules, snapshot)
    return atComponent(field, spreads, seat)
  }

  return rules.actions.flatMap((rule) => {
    const actions = legal.filter(({ type }) => type === rule.type)
    const all = Object.keys(rule.schema.properties ?? {}).filter((field) => actions.some((action) => field in action))
    const pointers = all
      .map((field) => pointerFor(field, actions))
      .filter(({ keys }) => actions.every((action) => keys(action).length))
    const fields = all.filter((field) => !pointers.some((pointer) => pointer.fields.includes(field)))
    return actions.map((action) => ({ action, rule, fields, clicks: pointers.map(({ keys }) => keys(action)) }))
  })
}

export const following = (offers: Offer[], path: string[]) =>
  offers.filter(({ clicks }) => path.every((key, step) => clicks[step]?.includes(key)))

/** A field's value in a form that can be compared. */
const spelt = (value: unknown) => JSON.stringify(value ?? null)

/**
 * Settles a form field by field: each keeps its wish if that is possible after the fields before it, or else takes
 * the first value that is. So the outcome is always one of `actions`, and each of them can be reached.
 */
export function narrowed(actions: Action[], fields: string[], wishes: Record<string, string>) {
  let left = actions
  const rows = fields.map((field) => {
    const valuesIn = (some: Action[]) => [...new Set(some.map((action) => spelt(action[field])))]
    const all = valuesIn(actions)
    if (all.every((value) => Number.isFinite(Number(value)))) all.sort((a, b) => Number(a) - Number(b))
    const possible = valuesIn(left)
    const chosen = possible.find((value) => value === wishes[field]) ?? possible[0]!
    left = left.filter((action) => spelt(action[field]) === chosen)
    return { field, all, possible: all.filter((value) => possible.includes(value)), chosen }
  })
  return { rows, action: left[0]! }
}
