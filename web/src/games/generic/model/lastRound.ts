import type { Rules, Snapshot } from '@/protocol'
import { type Piece, pieceOf, shapeOf } from './pieces'
import { lookUp } from './templates'

/** The cards of the last round: those that all shared, under a null seat, and each seat's. */
export function lastRound(rules: Rules, snapshot: Snapshot): { seat: number | null; pieces: Piece[] }[] {
  const { decks, look } = rules
  const { cards, seats } = look?.recap ?? {}

  function piece(value: unknown): Piece[] {
    const isRoll = typeof value === 'number'
    const deck = decks.find((each) => (isRoll ? shapeOf(each, look) === 'die' : each.faces.includes(value as string)))
    const card = isRoll ? { face: deck?.faces[0], state: { value } } : { face: value as string }
    return deck ? [pieceOf(rules, card, deck)] : []
  }

  function shownBy(seat: number, name: string): unknown {
    const found = lookUp(name, { rules, snapshot, seat })
    const isOwn = rules.variables.some((rule) => rule.per_seat && rule.name === name.split('.')[0])
    return isOwn || !Array.isArray(found) ? found : found[seat]
  }

  const rows = [
    { seat: null, shown: cards && lookUp(cards, { rules, snapshot }) },
    ...snapshot.seats.map(({ seat }) => ({ seat, shown: seats && shownBy(seat, seats) })),
  ]
  return rows
    .map(({ seat, shown }) => ({ seat, pieces: [shown].flat().flatMap(piece) }))
    .filter(({ pieces }) => pieces.length)
}
