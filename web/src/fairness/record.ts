import type { Card, GameEvent, Rules, Seat, StackView } from '@/protocol'

export type StoredEvent = GameEvent | { type: 'entropy' | 'attach' | 'hold' | 'remove' }

/** As much of a finished game's record as the check reads. */
export interface GameRecord {
  id: string
  kind: string
  rules: Rules
  seats_at_opening: number
  commitment: string
  seed: string
  entropy: string[]
  commands: { events: StoredEvent[] }[]
}

export type Stacks = Record<string, StackView>

/**
 * Every component starts in the box. The box is built from the rules, so that the record's events have no say in it.
 */
export function openingStacks({ rules, seats_at_opening }: GameRecord): Stacks {
  const cards = rules.decks
    .flatMap(({ name, faces }) => faces.map((face) => ({ face, ...(rules.decks.length > 1 && { deck: name }) })))
    .map((card, at): Card => ({ ...card, at, id: `b${at}` }))
  const declared = rules.stacks.flatMap(({ name, per_seat, places }) => {
    const names = per_seat ? Array.from({ length: seats_at_opening }, (_, seat) => `${name}.${seat}`) : [name]
    return names.map((each) => [each, { count: 0, cards: [], places }])
  })
  return { ...Object.fromEntries(declared), box: { count: cards.length, cards } }
}

export const ruleOf = (stack: string, rules: Rules) =>
  rules.stacks.find(({ name, per_seat }) => name === (per_seat ? stack.replace(/\.\d+$/, '') : stack))

/** The true stacks, with only those cards that a seat sees the faces of, as a member of these groups. */
export function seenBy(seat: Seat['seat'], groups: string[], stacks: Stacks, rules: Rules): Stacks {
  const seen = Object.entries(stacks).flatMap(([name, stack]) => {
    const rule = ruleOf(name, rules)
    const own = rule?.per_seat && name === `${rule.name}.${seat}` ? rule.owner : rule?.others
    const sights = [own, ...groups.map((group) => rule?.groups?.[group])].filter((each) => each && each !== 'nothing')
    const cards = stack.cards.filter(
      ({ side, shown_to }) => shown_to?.includes(seat) || (side ? side !== 'down' : sights.includes('faces')),
    )
    return sights.length ? [[name, { ...stack, cards }]] : []
  })
  return Object.fromEntries(seen)
}
