import type { DeckRule, Rules, Snapshot, StackRule, StackView } from '@/protocol'
import { type BoardView, boardFor } from './board'
import { backColour, type Piece, pieceOf, type Shape, shapeOf } from './pieces'
import { labelOf } from './wording'

/** More backs than this side by side say nothing that the count does not. */
const MOST_BACKS = 16

/** One spot on the felt: empty, one piece, or a heap with its top last. `at` is the position of the top. */
export interface Cell {
  key: string
  at: number
  pieces: Piece[]
}

/** A stack as it is laid out on the felt. */
export interface Spread {
  name: string
  label: string
  owner: number | null
  layout: NonNullable<StackRule['layout']>
  columns?: number
  shape: Shape
  count: number
  /** Whether the stack has places, which stay where they are when empty. */
  fixed: boolean
  /** Whether the stack's owner sees more of it than the others do. */
  secret: boolean
  /** Whether the stack's owner sees only its backs, and so tells the cards apart by where they are. */
  blind: boolean
  board?: BoardView
  cells: Cell[]
}

/** A variable as it is shown on the felt. */
export interface Plaque {
  name: string
  label: string
  owner: number | null
  value: unknown
}

/** The declaration behind a name such as `hand.2`, and whose it is. */
export function declared<Rule extends { name: string; per_seat: boolean }>(rules: Rule[], name: string | null) {
  const shared = rules.find((rule) => rule.name === name && !rule.per_seat)
  if (shared) return { rule: shared, owner: null }
  const [, stem, seat] = /^(.*)\.(\d+)$/.exec(name ?? '') ?? []
  const rule = rules.find((each) => each.name === stem)
  return rule && { rule, owner: Number(seat) }
}

function instances<Rule extends { name: string; per_seat: boolean }>(rules: Rule[], { seats }: Snapshot) {
  return rules.flatMap((rule): { rule: Rule; name: string; owner: number | null }[] =>
    rule.per_seat
      ? seats.map(({ seat }) => ({ rule, name: `${rule.name}.${seat}`, owner: seat }))
      : [{ rule, name: rule.name, owner: null }],
  )
}

/**
 * Guesses which deck a stack holds, since a count does not say. It goes by the cards that are seen in stacks of the
 * same name, or else by the name.
 */
export function usualDeck({ decks, stacks }: Rules, rule: StackRule, { table }: Snapshot): DeckRule | undefined {
  const kin = Object.entries(table.stacks).filter(([name]) => declared(stacks, name)?.rule === rule)
  const seen = kin.flatMap(([, stack]) => stack.cards)[0]?.deck
  const named = decks.find(({ name }) => rule.name.includes(name.replace(/s$/, '')))
  return decks.find(({ name }) => name === seen) ?? named ?? decks[0]
}

const showsFaces = (rule: StackRule) => rule.others === 'faces' || (rule.per_seat && rule.owner === 'faces')

function layoutOf(rule: StackRule, shape: Shape): Spread['layout'] {
  if (rule.layout) return rule.layout
  if (rule.places !== undefined) return 'row'
  if (shape === 'die') return 'row'
  if (!showsFaces(rule) && rule.others !== 'order') return 'pile'
  return shape === 'card' ? 'fan' : 'row'
}

function cellsOf(name: string, stack: StackView, layout: Spread['layout'], draw: (at: number) => Piece): Cell[] {
  const cell = (at: number, pieces: Piece[]) => ({ key: `${name}/${pieces.at(-1)?.id ?? at}`, at, pieces })
  const held = new Set(stack.cards.map(({ at }) => at))
  const positions = Array.from({ length: stack.places ?? stack.count }, (_, at) => at)
  if (stack.places !== undefined) return positions.map((at) => cell(at, held.has(at) ? [draw(at)] : []))
  const pieces = positions.map(draw)
  if (!pieces.length) return [cell(0, [])]
  if (layout === 'pile' || (pieces.length > MOST_BACKS && !held.size)) return [cell(pieces.length - 1, pieces)]
  if (layout === 'grid' || pieces.some(({ shape }) => shape !== 'token')) {
    return pieces.map((piece, at) => cell(at, [piece]))
  }
  const look = ({ face, state, marks }: Piece) => JSON.stringify([face, state, marks])
  return [...new Set(pieces.map(look))].sort().map((each) =>
    cell(
      pieces.findLastIndex((piece) => look(piece) === each),
      pieces.filter((piece) => look(piece) === each),
    ),
  )
}

/** Every stack that the viewer knows of, in the order of the declarations. The box is left out. */
export function spreadsOf(rules: Rules, snapshot: Snapshot): Spread[] {
  return instances(rules.stacks, snapshot).flatMap(({ rule, name, owner }) => {
    const stack = snapshot.table.stacks[name]
    if (!stack) return []
    const usual = usualDeck(rules, rule, snapshot)
    const shape = shapeOf(usual)
    const layout = layoutOf(rule, shape)
    // A draw pile stays face down in a replay that knows its order.
    const covered = layout === 'pile' && !showsFaces(rule) && rule.others !== 'order'
    const cards = new Map(stack.cards.map((card) => [card.at, card]))
    const draw = (at: number) => {
      const card = cards.get(at)
      const isBuried = covered && card && !card.side && !card.shown_to?.includes(snapshot.you.seat ?? -1)
      const piece = pieceOf(rules.decks, isBuried ? { deck: card.deck } : card, usual)
      const army = rule.board && rules.decks.find(({ name }) => name === piece.deck)
      return army ? { ...piece, colour: backColour(rules.decks, army) } : piece
    }
    return {
      name,
      label: labelOf(rule),
      owner,
      layout,
      columns:
        layout === 'grid' ? (rule.columns ?? Math.ceil(Math.sqrt(stack.places ?? (stack.count || 1)))) : undefined,
      shape,
      count: stack.count,
      fixed: stack.places !== undefined,
      secret: rule.per_seat && rule.owner === 'faces' && rule.others !== 'faces',
      blind: rule.per_seat && rule.owner === 'order' && rule.others === 'faces',
      board: rule.board && boardFor(rule.board, rules.decks, snapshot.you.seat),
      cells: cellsOf(name, stack, layout, draw),
    }
  })
}

export function plaquesOf(rules: Rules, snapshot: Snapshot): Plaque[] {
  const { vars } = snapshot.table
  return instances(rules.variables, snapshot)
    .filter(({ rule, name }) => name in vars && rule.label !== '')
    .map(({ rule, name, owner }) => ({ name, label: labelOf(rule), owner, value: vars[name] }))
}

/** Whether a value is a board: rows of equal length that hold plain values. */
export function isBoard(value: unknown): value is unknown[][] {
  if (!Array.isArray(value) || value.length < 2) return false
  const plainRow = (row: unknown[]) => row.every((square) => square === null || typeof square !== 'object')
  return value.every((row) => Array.isArray(row) && row.length > 1 && row.length === value[0].length && plainRow(row))
}

export const squareKey = (name: string, row: unknown, column: unknown) => `${name}/${row},${column}`
