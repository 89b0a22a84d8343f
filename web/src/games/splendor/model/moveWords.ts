import { useKinds } from '@/kinds/kinds'
import type { Action, Snapshot } from '@/protocol'
import { spelled, tally, type Token } from './gems'
import { cardsIn, type Development } from './pieces'

/** A move in words. A card goes by its cost, since two in the market can have the same tier, colour and points. */
export function moveWords({ type, gems, card, tier, noble }: Action, before: Snapshot): string {
  const decks = useKinds().about(before.kind)?.decks ?? []
  const face = String(card ?? noble)
  const printed = decks.find(({ values }) => face in values)?.values[face] as Development | undefined
  const cost = spelled(printed?.cost ?? {})
  const isReserved = cardsIn(before, `reserved.${before.you.seat}`).some((each) => each.face === card)
  const target = card
    ? `the ${isReserved ? 'reserved ' : ''}${printed?.bonus} card that costs ${cost}`
    : `the top card of tier ${tier}`
  const tokens = spelled(tally((gems ?? []) as Token[]))
  const words: Record<string, string> = {
    take: `Take ${tokens}`,
    discard: `Return ${tokens}`,
    buy: `Buy ${target}`,
    reserve: `Reserve ${target}`,
    noble: `Choose the noble who wants ${cost} cards`,
  }
  return words[String(type)] ?? 'Pass'
}
