/** The colours that a game can name, and the lettering that can be read on each. */
import type { DeckRule, Rules } from '@/protocol'

const COLOURS: Record<string, string> = {
  blue: '#2c5aa8',
  red: '#b52b36',
  gold: '#f0c866',
  purple: '#5d3d82',
  teal: '#116a72',
  orange: '#b4500f',
  green: '#2f7d24',
  pink: '#a83673',
  brown: '#6b4226',
  black: '#24252b',
  silver: '#626a73',
  yellow: '#e0ac12',
  white: '#ecebe4',
}
const BACKS = ['blue', 'red', 'purple', 'teal', 'orange', 'pink', 'brown', 'silver']
const NEUTRAL = '#4a4640'
export const PAPER = '#fffdf8'
/** Above this luminance, dark lettering has more contrast than white. */
const LIGHT = 0.19

/** A look's colour, which is a name or `#rrggbb`. */
export const paint = (colour: string | undefined) => colour && (COLOURS[colour] ?? colour)

export function inkOn(colour: string): string {
  const channel = (at: number) => (parseInt(colour.slice(at, at + 2), 16) / 255) ** 2.2
  return 0.2126 * channel(1) + 0.7152 * channel(3) + 0.0722 * channel(5) > LIGHT ? '#14151c' : '#ffffff'
}

export const filled = (colour: string) => ({ backgroundColor: colour, color: inkOn(colour) })

export function colourIn(text: string): string | undefined {
  const words = text.toLowerCase().split(/[^a-z]+/)
  return Object.entries(COLOURS).find(([name]) => words.includes(name))?.[1]
}

export const namedColour = ({ values }: DeckRule, face: string) =>
  colourIn(`${values[face]?.colour ?? values[face]?.color} ${face}`)

/** Finding one reads every face of the deck, and a replay asks for each card that has moved. */
const backColours = new WeakMap<DeckRule, string>()

export function backColour(decks: DeckRule[], deck: DeckRule): string {
  if (!backColours.has(deck)) backColours.set(deck, findBackColour(decks, deck))
  return backColours.get(deck)!
}

function findBackColour(decks: DeckRule[], deck: DeckRule): string {
  // Where the faces have colours, a back in one of them would pass for a face.
  const isColourful = decks.length === 1 && deck.faces.some((face) => namedColour(deck, face))
  return colourIn(deck.name) ?? (isColourful ? NEUTRAL : COLOURS[BACKS[decks.indexOf(deck) % BACKS.length]!]!)
}

/**
 * The colours of a seat's avatar, if its usual ones will not do. Where pieces have colours, a seat's colour would be
 * read as belonging with them, so it has none unless the look gives it one.
 */
export function seatColours({ decks, look }: Rules, seat: number) {
  const declared = paint(look?.seats?.[seat]?.colour)
  const isColourful = (deck: DeckRule) =>
    colourIn(deck.name) ||
    look?.decks?.[deck.name]?.colour ||
    deck.faces.some((face) => namedColour(deck, face) ?? look?.decks?.[deck.name]?.faces?.[face]?.colour)
  return declared || decks.some(isColourful) ? filled(declared ?? NEUTRAL) : undefined
}
