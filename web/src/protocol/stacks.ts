import type { Card, Spot, StackView } from './index'

function slotOf(stack: StackView, spot: Spot): number {
  if (spot.at !== undefined) return spot.at
  if (!spot.under) return 0
  const beneath = stack.cards[spot.under - 1]
  if (!beneath) throw new Error(`The stack has fewer than ${spot.under} followed cards.`)
  return beneath.at + 1
}

function shifted(stack: StackView, cards: Card[], from: number, by: number): Card[] {
  if (stack.places !== undefined) return cards
  return cards.map((card) => (card.at >= from ? { ...card, at: card.at + by } : card))
}

export function take(stack: StackView, spot: Spot): StackView {
  const rest = stack.cards.filter((card) => card.at !== spot.at)
  return { ...stack, count: stack.count - 1, cards: shifted(stack, rest, slotOf(stack, spot), -1) }
}

export function put(stack: StackView, spot: Spot): StackView {
  const cards = shifted(stack, stack.cards, slotOf(stack, spot), 1)
  const card = cardAt(spot)
  return { ...stack, count: stack.count + 1, cards: card ? [...cards, card].sort((a, b) => a.at - b.at) : cards }
}

function cardAt({ at, id, face = null, deck, side, state }: Spot): Card | null {
  if (at === undefined || id === undefined) return null
  return { at, id, face, ...(deck && { deck }), ...(side && { side }), ...(state && { state }) }
}
