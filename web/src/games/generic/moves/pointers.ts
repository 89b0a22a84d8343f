/** Which things on the table the fields of an action point at. The look can say so; otherwise it is guessed. */
import type { Action, FieldLook, Rules, Snapshot } from '@/protocol'
import { namesSeat } from '@/words/narration'
import { placeOf } from '../model/board'
import { declared, isBoard, plaquesOf, type Spread, spreadsOf, squareKey } from '../model/layout'
import { seatKey } from './keys'

/** A way in which some of an action's fields point at something on the table. */
export interface Pointer {
  fields: string[]
  /** What the player is asked to choose, such as "card". */
  noun: string
  /** The things that stand for a value. A heap is named once for each of its pieces that does. */
  keys(value: unknown, action: Action): string[]
}

const SEAT_FIELD = /(^|_)(seat|target)s?$|^(team|players)$/

export const holdsSeats = (field: string, look?: FieldLook) =>
  look?.picks === 'seat' || namesSeat(field) || SEAT_FIELD.test(field)

/** The stacks whose cards can be touched, because they are drawn. */
export const drawnSpreads = (rules: Rules, snapshot: Snapshot) =>
  spreadsOf(rules, snapshot).filter(({ name }) => {
    const place = rules.look?.stacks?.[declared(rules.stacks, name)!.rule.name]?.place
    return place !== 'nowhere' && place !== 'count'
  })

/** Whether a look means this stack: of those that each seat has, it means the viewer's. */
export const isMeant = (name: string, said: string | undefined, seat: number | null) =>
  name === said || name === `${said}.${seat}`

function atComponent(field: string, spreads: Spread[], seat: number | null): Pointer {
  const tiers = [
    spreads.filter(({ owner, secret }) => owner === seat && secret),
    spreads.filter(({ owner }) => owner === null),
    spreads.filter(({ owner }) => owner !== null && owner === seat),
    spreads,
  ]
  return {
    fields: [field],
    noun: 'card',
    keys(named, action) {
      if (typeof named !== 'string') return []
      const isNamed = (piece?: { face: string | null; id?: string }) => piece?.face === named || piece?.id === named
      const found = [spreads.filter(({ name }) => name === action.stack), ...tiers].map((tier) =>
        tier.flatMap(({ cells }) => cells).filter(({ pieces }) => isNamed(pieces.at(-1))),
      )
      const cells = found.find((each) => each.length) ?? []
      return cells.flatMap(({ key, pieces }) => pieces.filter(isNamed).map(() => key))
    },
  }
}

/**
 * Where an action names no `stack`, the only stack that fits is meant: one that is empty at every legal `place`, or
 * filled at every legal `at`. Failing that, an `at` that stands alone is a card in a hand that its owner cannot see.
 */
function impliedStacks(field: string, spreads: Spread[], seat: number | null, actions: Action[]): Spread[] {
  const fits = ({ cells }: Spread) =>
    actions.every(
      (action) => cells.find(({ at }) => at === action[field])?.pieces.length === (field === 'place' ? 0 : 1),
    )
  const near = spreads.filter(({ fixed, owner }) => fixed && (owner === null || owner === seat))
  const fixed = near.length > 1 ? near.filter(fits) : near
  const standsAlone = actions.every((action) => Object.keys(action).every((key) => key === 'type' || key === field))
  const blind = spreads.filter((spread) => standsAlone && spread.blind && spread.owner === seat && fits(spread))
  return fixed.length ? fixed : blind
}

const keysAt = (meant: Spread[], position: unknown) =>
  meant.length === 1 ? meant[0]!.cells.filter(({ at }) => at === position).map(({ key }) => key) : []

const atPosition = (field: string, spreads: Spread[], implied: Spread[]): Pointer => ({
  fields: [field, 'stack'],
  noun: field === 'place' ? 'place' : 'card',
  keys: (at, action) => keysAt('stack' in action ? spreads.filter(({ name }) => name === action.stack) : implied, at),
})

/** A field that holds `[x, y]` is a square of the only board, or of the only one that is not somebody else's. */
function onBoard(field: string, spreads: Spread[], seat: number | null): Pointer {
  const all = spreads.filter(({ board }) => board)
  const boards = all.length > 1 ? all.filter(({ owner }) => owner === null || owner === seat) : all
  return {
    fields: [field],
    noun: 'square',
    keys: (square) => (boards[0] ? keysAt(boards, placeOf(square, boards[0].board!)) : []),
  }
}

function atSquare(row: string, column: string, rules: Rules, snapshot: Snapshot): Pointer {
  const boards = plaquesOf(rules, snapshot).filter(
    ({ owner, value }) => isBoard(value) && (owner === null || owner === snapshot.you.seat),
  )
  const board = boards.length === 1 ? boards[0] : undefined
  return {
    fields: [row, column],
    noun: 'square',
    keys(_, action) {
      const square = (board?.value as unknown[][] | undefined)?.[action[row] as number]?.[action[column] as number]
      return board && square !== undefined ? [squareKey(board.name, action[row], action[column])] : []
    },
  }
}

const atSeat = (field: string, { seats }: Snapshot): Pointer => ({
  fields: [field],
  noun: 'player',
  keys: (seat) => (typeof seat === 'number' && seats[seat] ? [seatKey(seat)] : []),
})

/** The ways in which a field of these actions might point at the table, the likeliest first. */
export function pointersFor(
  field: string,
  look: FieldLook,
  actions: Action[],
  { rules, snapshot, spreads: all }: { rules: Rules; snapshot: Snapshot; spreads: Spread[] },
): Pointer[] {
  const { seat } = snapshot.you
  const spreads = look.stack ? all.filter(({ name }) => isMeant(name, look.stack, seat)) : all
  const ways = {
    option: () => [],
    card: () => [atComponent(field, spreads, seat)],
    position: () => [atPosition(field, spreads, look.stack ? spreads : impliedStacks(field, spreads, seat, actions))],
    square: () => [onBoard(field, spreads, seat)],
    seat: () => [atSeat(field, snapshot)],
  }
  if (look.picks) return ways[look.picks]()
  if (field === 'at' || field === 'place') return [...ways.square(), ...ways.position()]
  if (field === 'row') return [atSquare('row', 'column', rules, snapshot)]
  if (field === 'y') return [atSquare('y', 'x', rules, snapshot)]
  // Two numbers are a square under the name `target`, and two players under the name `team`.
  const squares = field.endsWith('target') || !holdsSeats(field) ? ways.square() : []
  return [...squares, ...ways.card(), ...(holdsSeats(field) ? ways.seat() : [])]
}
