import { fullName, isPlayingCard } from '@/cards/faces'
import { API } from '@/net/http'
import type { Card, DeckRule, FaceLook, Look, Rules } from '@/protocol'
import { backColour, colourIn, namedColour, paint, PAPER } from './colours'
import { type Mark, marksOf } from './marks'
import { formatValue, humanize } from './wording'

/** A `card` is one of the 52; a `printed` card is drawn from its face and values. Tiles and discs stand on boards. */
export type Shape = 'card' | 'printed' | 'die' | 'token' | 'tile' | 'disc'

/** A component as it is drawn. One without an `id` cannot be followed. */
export interface Piece {
  id?: string
  shape: Shape
  noun: string
  face: string | null
  colour: string
  /** The deck's name, in a game with several. On a board, that tells whose the piece is. */
  deck?: string
  /** What the look says is on the face, with the picture as an address. Without a look, the deck's `values` are. */
  print?: FaceLook
  values: Record<string, unknown>
  state: Record<string, unknown>
  marks: Mark[]
  /** Whether it was turned up where it lies, so that everybody knows it. */
  turnedUp: boolean
}

type Components = Pick<Rules, 'decks' | 'look'>

const DIE = /(^|[^a-z])(die|dice|d\d+)($|[^a-z])/i
const TOKEN = /(^|[^a-z])(token|coin|chip|stone|marker|cube|gem|pawn|disc|counter|piece)s?($|[^a-z])/i

export function shapeOf(deck: DeckRule | undefined, look?: Look): Shape {
  if (!deck) return 'printed'
  const { name, faces } = deck
  const declared = look?.decks?.[name]?.shape
  if (declared && declared !== 'card') return declared
  if (faces.filter(isPlayingCard).length > faces.length / 2) return 'card'
  if (declared || /card/i.test(name)) return 'printed'
  if (DIE.test(name) || faces.every((face) => DIE.test(face))) return 'die'
  return TOKEN.test(name) || new Set(faces).size === 1 ? 'token' : 'printed'
}

/** The look with its colour as `#rrggbb` and its picture as an address. `name` is that of the picture by default. */
export function resolved(print: FaceLook, look?: Look, name = ''): FaceLook {
  const path = look?.pictures?.[print.picture ?? name]
  return { ...print, colour: paint(print.colour), picture: typeof path === 'string' ? API + path : undefined }
}

function printOf(deck: DeckRule, face: string, look?: Look): FaceLook | undefined {
  const declared = look?.decks?.[deck.name]?.faces?.[face]
  const print = resolved(declared ?? {}, look, face)
  return declared || print.picture ? print : undefined
}

/** A face has a colour only if the game gives it one, since players would read a meaning into any other. */
function colourOf(decks: DeckRule[], deck: DeckRule, face: string | null, shape: Shape, look?: Look): string {
  const back = paint(look?.decks?.[deck.name]?.colour) ?? backColour(decks, deck)
  if (face === null || shape === 'tile' || shape === 'disc') return back
  return namedColour(deck, face) ?? colourIn(deck.name) ?? (shape === 'token' ? back : PAPER)
}

/** The piece that is drawn for a card. Without a card, it is the back of a card from the `usual` deck. `as` overrules its shape. */
export function pieceOf({ decks, look }: Components, card?: Partial<Card>, usual = decks[0], as?: Shape): Piece {
  const deck = decks.find(({ name }) => name === card?.deck) ?? usual
  const face = card?.face ?? null
  const print = deck && face !== null ? printOf(deck, face, look) : undefined
  const ofDeck = as ?? shapeOf(deck, look)
  const shape = ofDeck === 'card' && face && (print || !isPlayingCard(face)) ? 'printed' : ofDeck
  return {
    id: card?.id,
    shape,
    noun: (deck && look?.decks?.[deck.name]?.noun) || nounOf(shape),
    face,
    colour: print?.colour ?? (deck ? colourOf(decks, deck, face, shape, look) : PAPER),
    deck: card?.deck,
    print,
    values: (face && deck?.values[face]) || {},
    state: card?.state ?? {},
    marks: marksOf(card?.marks ?? {}, look),
    turnedUp: card?.side === 'up',
  }
}

export const hasDice = ({ decks, look }: Components) => decks.some((deck) => shapeOf(deck, look) === 'die')

/** Whether values under this name, in a game with dice, are what dice show. */
export const readsAsDice = (name: string, values: unknown[]) =>
  /(^|_)(face|pip|die|roll)s?$/.test(name) &&
  values.length > 0 &&
  values.every((value) => /^[1-6]$/.test(String(value)))

export const isSquare = (shape: Shape) => shape !== 'card' && shape !== 'printed'

const nounOf = (shape: Shape) => (shape === 'die' || shape === 'token' ? shape : isSquare(shape) ? 'piece' : 'card')

/** The name that is printed on a piece. */
export const printedName = ({ face, print }: Piece) => humanize(print?.title ?? face ?? '')

/** A piece's label for screen readers, which names everything that can be seen of the piece. */
export const spokenName = (piece: Piece) => [unmarkedName(piece), ...piece.marks.map(({ text }) => text)].join('; ')

function unmarkedName({ shape, noun, face, print, values, state }: Piece): string {
  if (face === null) return `${isSquare(shape) ? 'hidden' : 'face-down'} ${noun}`
  const details = { ...(print?.title ? {} : values), ...state }
  const name = shape === 'card' ? fullName(face) : (print?.title ?? face)
  return Object.keys(details).length ? `${name}, ${formatValue(details)}` : name
}
