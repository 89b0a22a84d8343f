import type { GameList, Summary } from '@/protocol'
import { query, request } from './http'
import { fetchPages } from './pages'

/** The games that match a filter, from one page after another. */
export async function fetchGames(filter: Record<string, string | boolean>, mostPages = Infinity): Promise<Summary[]> {
  const { items } = await fetchPages(async (cursor) => {
    const { games, next } = await request<GameList>('GET', `/games${query({ ...filter, cursor })}`)
    return { items: games, next }
  }, mostPages)
  return items
}
