import { fullName, isPlayingCard } from '@/cards/faces'
import type { Card, DeckRule } from '@/protocol'
import { formatValue } from './wording'

/** A `card` is one of the 52; a `printed` card is drawn from its face and values. */
export type Shape = 'card' | 'printed' | 'die' | 'token'

/** A component as it is drawn. One without an `id` cannot be followed. */
export interface Piece {
  id?: string
  shape: Shape
  face: string | null
  colour: string
  /** The deck's name, in a game with several. On a board, that tells whose the piece is. */
  deck?: string
  values: Record<string, unknown>
  state: Record<string, unknown>
  marks: Record<string, unknown>
}

const DIE = /(^|[^a-z])(die|dice|d\d+)($|[^a-z])/i
const TOKEN = /(^|[^a-z])(token|coin|chip|stone|marker|cube|gem|pawn|disc|counter|piece)s?($|[^a-z])/i

/** All of these colours are dark enough for white lettering. */
const COLOURS: Record<string, string> = {
  blue: '#2f4f86',
  red: '#a32b35',
  gold: '#8a6208',
  purple: '#5d3d82',
  teal: '#116a72',
  orange: '#ad4a10',
  green: '#35701f',
  pink: '#a83673',
  brown: '#6b4226',
  black: '#24252b',
  silver: '#626a73',
  yellow: '#82700a',
}
const PALETTE = Object.values(COLOURS)
const WHITE = '#dcdcd6'
const NEUTRAL = '#4a4640'

export const inkOn = (colour: string) => (colour === WHITE ? '#20212b' : '#ffffff')

function colourIn(text: string): string | undefined {
  const words = text.toLowerCase().split(/[^a-z]+/)
  return Object.entries({ ...COLOURS, white: WHITE }).find(([name]) => words.includes(name))?.[1]
}

function namedColour({ values }: DeckRule, face: string): string | undefined {
  return colourIn(`${values[face]?.colour ?? values[face]?.color} ${face}`)
}

export function backColour(decks: DeckRule[], deck: DeckRule): string {
  // Where the faces have colours, a back in one of them would pass for a face.
  const isColourful = decks.length === 1 && deck.faces.some((face) => namedColour(deck, face))
  return colourIn(deck.name) ?? (isColourful ? NEUTRAL : PALETTE[decks.indexOf(deck) % PALETTE.length]!)
}

export function shapeOf(deck: DeckRule | undefined): Shape {
  if (!deck) return 'printed'
  const { name, faces } = deck
  if (faces.filter(isPlayingCard).length > faces.length / 2) return 'card'
  if (/card/i.test(name)) return 'printed'
  if (DIE.test(name) || faces.every((face) => DIE.test(face))) return 'die'
  return TOKEN.test(name) || new Set(faces).size === 1 ? 'token' : 'printed'
}

function colourOf(decks: DeckRule[], deck: DeckRule | undefined, face: string | null): string {
  if (!deck) return PALETTE[0]!
  if (face === null) return backColour(decks, deck)
  const named = namedColour(deck, face) ?? colourIn(deck.name)
  return named ?? PALETTE[[...new Set(deck.faces)].indexOf(face) % PALETTE.length]!
}

/** The piece that is drawn for a card. Without a card, it is the back of a card from the `usual` deck. */
export function pieceOf(decks: DeckRule[], card?: Partial<Card>, usual = decks[0]): Piece {
  const deck = decks.find(({ name }) => name === card?.deck) ?? usual
  const face = card?.face ?? null
  const shape = shapeOf(deck)
  return {
    id: card?.id,
    shape: shape === 'card' && face && !isPlayingCard(face) ? 'printed' : shape,
    face,
    colour: colourOf(decks, deck, face),
    deck: card?.deck,
    values: (face && deck?.values[face]) || {},
    state: card?.state ?? {},
    marks: card?.marks ?? {},
  }
}

export const hasDice = (decks: DeckRule[]) => decks.some((deck) => shapeOf(deck) === 'die')

/** Whether values under this name, in a game with dice, are what dice show. */
export const readsAsDice = (name: string, values: unknown[]) =>
  /(^|_)(face|pip|die|roll)s?$/.test(name) &&
  values.length > 0 &&
  values.every((value) => /^[1-6]$/.test(String(value)))

export const nounOf = (shape: Shape) => (shape === 'printed' ? 'card' : shape)

export function amountOf(count: number, shape: Shape): string {
  if (count === 1) return `a ${nounOf(shape)}`
  return `${count} ${shape === 'die' ? 'dice' : `${nounOf(shape)}s`}`
}

/** A piece's name in a sentence: "10♠", or the number that a die shows. */
export const briefName = ({ shape, face, state }: Piece) => formatValue(shape === 'die' ? (state.value ?? face) : face)

/** A piece's marks in words, such as "moved" or "not R, 1". */
export const markTexts = ({ marks }: Piece) =>
  Object.entries(marks)
    .sort(([one], [other]) => one.localeCompare(other))
    .map(([name, value]) =>
      value === true ? name.replaceAll('_', ' ') : `${name.replaceAll('_', ' ')} ${formatValue(value)}`,
    )

/** A piece's label for screen readers, which names everything that can be seen of the piece. */
export const spokenName = (piece: Piece) => [unmarkedName(piece), ...markTexts(piece)].join('; ')

function unmarkedName({ shape, face, values, state }: Piece): string {
  if (face === null) return shape === 'die' ? 'hidden die' : `face-down ${nounOf(shape)}`
  const details = { ...values, ...state }
  const name = shape === 'card' ? fullName(face) : face
  return Object.keys(details).length ? `${name}, ${formatValue(details)}` : name
}
