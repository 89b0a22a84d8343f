import type { Summary } from '@/protocol'
import { nameAt } from '@/words/names'
import { say, type Sentence, shortListOf } from '@/words/sentence'

/** The id in a game's link, or a bare id, or null. */
export function gameIdIn(pasted: string): string | null {
  return (/\/game\/([\w-]+)/.exec(pasted) ?? /^([\w-]+)$/.exec(pasted.trim()))?.[1] ?? null
}

export function playersOf({ seats }: Pick<Summary, 'seats'>): Sentence {
  const names = seats.filter(({ user }) => user).map(({ seat }) => nameAt(seats, seat))
  return names.length ? shortListOf(names) : say`Nobody has sat down`
}
