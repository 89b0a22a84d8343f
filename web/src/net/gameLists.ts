import type { GameList, Summary } from '@/protocol'
import { query, request } from './http'

/** The games that match a filter, from one page after another. */
export async function fetchGames(filter: Record<string, string | boolean>, mostPages = Infinity): Promise<Summary[]> {
  const games: Summary[] = []
  let cursor: string | null = null
  for (let pages = 0; pages < mostPages; pages++) {
    const page: GameList = await request('GET', `/games${query({ ...filter, cursor })}`)
    games.push(...page.games)
    if (!(cursor = page.next)) break
  }
  return games
}
