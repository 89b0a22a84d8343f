import { onScopeDispose, type Ref } from 'vue'
import { request } from '@/net/http'
import type { GameList, Summary } from '@/protocol'

/** Moves are not announced to the lobby, so whose turn it is has to be asked. */
const TURN_POLL_MS = 5000
/** Nor is an invitation to an unlisted table. With no game running, every so many polls look for one. */
const IDLE_POLLS = 6

export function usePolling(running: Ref<Summary[]>, load: () => unknown) {
  let polls = 0
  const poll = setInterval(() => (++polls % IDLE_POLLS === 0 || running.value.length > 0) && load(), TURN_POLL_MS)
  onScopeDispose(() => clearInterval(poll))
}

export async function runningGames(): Promise<Summary[]> {
  const lists = await Promise.all(
    ['playing', 'waiting'].map((status) => request<GameList>('GET', `/games?mine=true&status=${status}`)),
  )
  return lists.flatMap((list) => list.games)
}
