import { counted } from '@/words/sentence'

export function playerCounts(counts: number[]): string {
  const [least, most] = [Math.min(...counts), Math.max(...counts)]
  if (least === most) return counted(most, 'player')
  if (counts.length > 2 && counts.length === most - least + 1) return `${least} to ${most} players`
  return `${new Intl.ListFormat('en', { type: 'disjunction' }).format(counts.map(String))} players`
}

/** The most seats that a game can have and still be thought of as a game for two. */
const SMALL_TABLE = 5
/** With more players than this, one waits long for a turn. */
const FULL_TABLE = 7

/** The number that the lobby suggests: two for a small game, and otherwise the middle one, up to a full table. */
export function usualCount(counts: number[]): number {
  const sorted = counts.toSorted((a, b) => a - b)
  if (sorted.includes(2) && sorted.at(-1)! <= SMALL_TABLE) return 2
  const lowerHalf = sorted.slice(0, Math.floor(sorted.length / 2) + 1)
  return lowerHalf.findLast((count) => count <= FULL_TABLE) ?? sorted[0]!
}

/** The sizes of table that have room for the host and their guests, smallest first. */
export const countsFor = (counts: number[], guests: number) =>
  counts.filter((count) => count > guests).sort((a, b) => a - b)
