import type { Card, Marked, Spot, StackView } from './index'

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
  return { ...stack, count: stack.count + 1, cards: card ? withCardInOrder(cards, card) : cards }
}

function withCardInOrder(cards: Card[], card: Card): Card[] {
  const all = cards.slice()
  all.splice(cards.findLastIndex(({ at }) => at <= card.at) + 1, 0, card)
  return all
}

const CARD_PARTS = ['deck', 'side', 'state', 'shown_to', 'marks'] as const

function cardAt(spot: Spot): Card | null {
  const { at, id, face = null } = spot
  if (at === undefined || id === undefined) return null
  const card: Card = { at, id, face }
  for (const part of CARD_PARTS) if (spot[part]) Object.assign(card, { [part]: spot[part] })
  return card
}

export function without<T>(record: Record<string, T>, names: string[]): Record<string, T> {
  return Object.fromEntries(Object.entries(record).filter(([name]) => !names.includes(name)))
}

/** Sets or removes a mark. A card whose last mark is removed has no `marks`. */
export function marked({ marks: before = {}, ...card }: Card, { name, value }: Marked): Card {
  const marks = value === null ? without(before, [name]) : { ...before, [name]: value }
  return Object.keys(marks).length ? { ...card, marks } : card
}
