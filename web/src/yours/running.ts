import { request } from '@/net/http'
import type { GameList, Summary } from '@/protocol'

/** Moves are not announced to the lobby, so whose turn it is has to be asked. */
export const TURN_POLL_MS = 5000

export async function runningGames(): Promise<Summary[]> {
  const lists = await Promise.all(
    ['playing', 'waiting'].map((status) => request<GameList>('GET', `/games?mine=true&status=${status}`)),
  )
  return lists.flatMap((list) => list.games)
}
