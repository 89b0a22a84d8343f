import { counted } from '@/words/sentence'
import type { Token } from '../model/gems'

/** What is still missing from the tokens that were picked. `handfuls` are the legal ones that hold them all. */
export function stillToPick(picked: Token[], handfuls: Token[][], discarding: boolean): string {
  const missing = (gems: Token[] = []) => gems.length - picked.length
  if (discarding) {
    const count = missing(handfuls[0])
    return picked.length ? `Pick ${count} more` : `Pick ${count} of your tokens`
  }
  const mixed = handfuls.find((gems) => new Set(gems).size === gems.length)
  const pair = handfuls.find((gems) => gems[0] === gems[1])
  const ways = [mixed && counted(missing(mixed), 'more colour'), pair && `a second ${pair[0]}`]
  return `Pick ${ways.filter(Boolean).join(', or ')}`
}
