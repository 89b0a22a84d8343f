import { onScopeDispose, type Ref } from 'vue'
import { request } from '@/net/http'
import type { GameList, Summary } from '@/protocol'

/** The lobby's socket says nothing of moves, so the page has to ask whose turn it is. */
const TURN_POLL_MS = 5000
/**
 * The socket does not announce an invitation to an unlisted table either. With no game running, one poll in this many
 * looks for an invitation.
 */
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
