import type { DeckRule, Rules, Snapshot, StackLook, StackRule, StackView, VariableLook } from '@/protocol'
import { type BoardView, boardFor } from './board'
import type { Mark } from './marks'
import { type Piece, pieceOf, type Shape, shapeOf } from './pieces'
import { humanize, labelOf } from './wording'

/** More backs than this side by side say nothing that the count does not. */
const MOST_BACKS = 16
/** A compact seat has room for so many faces side by side. */
const FEW_FACES = 3

/** One spot on the felt: empty, one piece, or a heap with its top last. `at` is the position of the top. */
export interface Cell {
  key: string
  at: number
  pieces: Piece[]
}

/** A stack as it is laid out on the felt. */
export interface Spread {
  name: string
  /** The name without its seat's number. */
  declaredAs: string
  label: string
  captioned: boolean
  owner: number | null
  place: NonNullable<StackLook['place']>
  look: StackLook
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
  /** Whether seats other than its owner see its faces. */
  open: boolean
  board?: BoardView
  cells: Cell[]
}

/** A variable as it is shown on the felt. */
export interface Plaque {
  name: string
  declaredAs: string
  label: string
  owner: number | null
  value: unknown
  look: VariableLook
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
 * Which deck a stack holds, since a count does not say. Unless the look tells, this guesses by the cards that are seen
 * in the stack `name`, then by those in other seats' stacks of the same declaration, and then by its name.
 */
export function usualDeck({ decks, stacks, look }: Rules, rule: StackRule, { table }: Snapshot, name = '') {
  if (decks.length < 2) return decks[0]
  const kin = Object.entries(table.stacks).filter(([each]) => declared(stacks, each)?.rule === rule)
  const card = table.stacks[name]?.cards[0] ?? kin.flatMap(([, stack]) => stack.cards)[0]
  const seen = look?.stacks?.[rule.name]?.deck ?? card?.deck
  const named = decks.find(({ name }) => rule.name.includes(name.replace(/s$/, '')))
  return decks.find(({ name }) => name === seen) ?? named ?? decks[0]
}

const showsFaces = (rule: StackRule) => rule.others === 'faces' || (rule.per_seat && rule.owner === 'faces')

/** A place at a seat is no use to a shared stack, and a seat's stack lies at the seat unless it is said otherwise. */
function placeFor(place: StackLook['place'], owner: number | null): Spread['place'] {
  if (owner === null) return place === 'side' || place === 'count' || place === 'nowhere' ? place : 'middle'
  return place === 'middle' ? 'front' : (place ?? 'held')
}

function layoutOf(rule: StackRule, shape: Shape, { slots }: StackLook): Spread['layout'] {
  if (rule.layout) return rule.layout
  if (rule.places !== undefined || slots || shape === 'die') return 'row'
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

/** Cards whose faces are hidden, or not listed, keep their order behind the rest. */
function sorted(cells: Cell[], order: string[]): Cell[] {
  const rank = ({ pieces }: Cell) => order.indexOf(pieces.at(-1)?.face ?? '') + 1 || order.length + 1
  return cells.toSorted((one, other) => rank(one) - rank(other))
}

/** On a board, every other deck has round pieces, so that colour is not the only sign of whose a piece is. */
function shapeOnBoard({ decks, look }: Rules, deck: DeckRule | undefined): Shape {
  const declared = deck && look?.decks?.[deck.name]?.shape
  if (declared) return shapeOf(deck, look)
  return deck && decks.indexOf(deck) % 2 ? 'disc' : 'tile'
}

function spreadOf(rules: Rules, snapshot: Snapshot, rule: StackRule, name: string, owner: number | null): Spread {
  const { decks } = rules
  const stack = snapshot.table.stacks[name]!
  const look = rules.look?.stacks?.[rule.name] ?? {}
  const usual = usualDeck(rules, rule, snapshot, name)
  const shape = shapeOf(usual, rules.look)
  const layout = layoutOf(rule, shape, look)
  // A draw pile stays face down in a replay that knows its order.
  const covered = layout === 'pile' && !showsFaces(rule) && rule.others !== 'order'
  const cards = new Map(stack.cards.map((card) => [card.at, card]))

  // Marks matter no more on a card that is put aside, nor does what is known of one that everybody sees.
  const isSeenByAll = rule.others === 'faces' && (!rule.per_seat || rule.owner === 'faces')
  const isWorthDrawing = ({ draw }: Mark) =>
    look.place !== 'side' && !(isSeenByAll && (draw === 'known' || draw === 'ruled_out'))

  function draw(at: number) {
    const card = cards.get(at)
    const isBuried = covered && card && !card.side && !card.shown_to?.includes(snapshot.you.seat ?? -1)
    const deck = decks.find((each) => each.name === card?.deck) ?? usual
    const asOnBoard = rule.board && shapeOnBoard(rules, deck)
    const piece = pieceOf(rules, isBuried ? { deck: card.deck } : card, usual, asOnBoard)
    return { ...piece, marks: piece.marks.filter(isWorthDrawing) }
  }

  const cells = cellsOf(name, stack, layout, draw)
  return {
    name,
    declaredAs: rule.name,
    label: labelOf(rule) || humanize(rule.name),
    captioned: rule.label !== '',
    owner,
    place: placeFor(look.place, owner),
    look,
    layout,
    columns: layout === 'grid' ? (rule.columns ?? Math.ceil(Math.sqrt(stack.places ?? (stack.count || 1)))) : undefined,
    shape,
    count: stack.count,
    fixed: stack.places !== undefined,
    secret: rule.per_seat && rule.owner === 'faces' && rule.others !== 'faces',
    blind: rule.per_seat && rule.owner === 'order' && rule.others === 'faces',
    open: rule.others === 'faces',
    board: rule.board && boardFor(rule.board, snapshot.you.seat),
    cells: look.sort && stack.places === undefined ? sorted(cells, look.sort) : cells,
  }
}

/** Every stack that the viewer knows of, in the order of the declarations. The box is left out. */
export function spreadsOf(rules: Rules, snapshot: Snapshot): Spread[] {
  return instances(rules.stacks, snapshot)
    .filter(({ name }) => name in snapshot.table.stacks)
    .map(({ rule, name, owner }) => spreadOf(rules, snapshot, rule, name, owner))
}

export function plaquesOf(rules: Rules, snapshot: Snapshot): Plaque[] {
  const { vars } = snapshot.table
  return instances(rules.variables, snapshot)
    .filter(({ rule, name }) => name in vars && rule.label !== '')
    .map(({ rule, name, owner }) => {
      const look = rules.look?.variables?.[rule.name] ?? {}
      return { name, declaredAs: rule.name, label: labelOf(rule), owner, value: vars[name], look }
    })
}

/** Whether a value is a board: rows of equal length that hold plain values. */
export function isBoard(value: unknown): value is unknown[][] {
  if (!Array.isArray(value) || value.length < 2) return false
  const plainRow = (row: unknown[]) => row.every((square) => square === null || typeof square !== 'object')
  return value.every((row) => Array.isArray(row) && row.length > 1 && row.length === value[0].length && plainRow(row))
}

export const squareKey = (name: string, row: unknown, column: unknown) => `${name}/${row},${column}`

/**
 * Whether these hands of other seats lie face up and are long, as in a replay that shows everything. If they `were`,
 * they count as long while they are played out, so that the seats keep their places.
 */
export function showLongHands(hands: Spread[], were = false): boolean {
  const faces = hands.map(({ cells }) => cells.filter(({ pieces }) => pieces.at(-1)?.face).length)
  const showsBacks = hands.some(({ count }, at) => count > 0 && !faces[at])
  return !showsBacks && (were || faces.some((count) => count > FEW_FACES))
}
