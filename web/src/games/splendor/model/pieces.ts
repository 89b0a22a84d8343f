import { computed } from 'vue'
import { useKinds } from '@/kinds/kinds'
import type { Card, Snapshot } from '@/protocol'
import { useTable } from '@/table/context'
import { less, spelled, type Tally, tally, type Token, worth } from './gems'

export interface Noble {
  points: number
  cost: Tally
}

export interface Development extends Noble {
  tier: number
  bonus: Token
}

export const cardsIn = (snapshot: Snapshot, stack: string) => snapshot.table.stacks[stack]?.cards ?? []

export const tierOf = (card: Card) => Number(card.deck?.replace('tier', ''))

export const cardLabel = ({ tier, bonus, points, cost }: Development) =>
  `Tier ${tier} ${bonus} card${worth(points)}, costs ${spelled(cost)}`

export const nobleLabel = ({ points, cost }: Noble) => `Noble${worth(points)}, wants ${spelled(cost)} cards`

/** Reads the shown table, with what is printed on each face. */
export function usePieces() {
  const { snapshot } = useTable()
  const kinds = useKinds()
  const printed = computed<Record<string, unknown>>(() =>
    Object.assign({}, ...(kinds.about(snapshot.value.kind)?.decks ?? []).map((deck) => deck.values)),
  )

  const cards = (stack: string) => cardsIn(snapshot.value, stack)
  const development = (face: string | null) => printed.value[face ?? ''] as Development | undefined
  const noble = (face: string | null) => printed.value[face ?? ''] as Noble | undefined
  const tokens = (stack: string) => tally(cards(stack).map(({ face }) => face as Token))
  const bonuses = (seat: number) => tally(cards(`bought.${seat}`).flatMap(({ face }) => development(face)?.bonus ?? []))
  const points = (seat: number) =>
    [...cards(`bought.${seat}`), ...cards(`visitors.${seat}`)].reduce(
      (sum, { face }) => sum + (noble(face)?.points ?? 0),
      0,
    )

  /** What is left of a cost after the viewer's bonuses. It is undefined for a watcher, who has no bonuses. */
  function owed(cost: Tally): Tally | undefined {
    const { seat } = snapshot.value.you
    return seat === null || snapshot.value.result ? undefined : less(cost, bonuses(seat))
  }

  const held = () => tokens(`tokens.${snapshot.value.you.seat}`)

  /** What is left of a cost after the viewer's bonuses and tokens, not counting gold. */
  function lacking(cost: Tally): Tally | undefined {
    const due = owed(cost)
    return due && less(due, held())
  }

  return { cards, development, noble, tokens, bonuses, points, owed, held, lacking }
}
