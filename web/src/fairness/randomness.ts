import type { Update } from '@/protocol'

export type Randomness = 'shuffle' | 'dice'

/** Says what the seed decided in a game, going by the view of everything. Returns null if there is nothing to check. */
export function randomnessIn(updates: Update[]): Randomness | null {
  const events = updates.flatMap(({ events }) => events)
  if (events.some(({ type }) => type === 'shuffle')) return 'shuffle'
  return events.some((event) => event.type === 'state' && event.rolled) ? 'dice' : null
}
