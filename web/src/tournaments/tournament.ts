import { ref, shallowRef, watch, watchEffect } from 'vue'
import { useSession } from '@/account/session'
import { useTaps } from '@/controls/taps'
import { useToasts } from '@/feedback/toasts'
import { isRefusal, request } from '@/net/http'
import { useNotices } from '@/people/notices'
import { useOwnGames } from '@/people/ownGames'
import type { Tournament } from '@/protocol'
import { usePolling } from './polling'

const POLL_MS = 2000

export type Command = 'join' | 'leave' | 'start' | 'end' | 'remove' | 'enter'

/** One tournament, kept current for as long as the calling component lives, and the commands about it. */
export function useTournament(id: string) {
  const session = useSession()
  const ownGames = useOwnGames()
  const notices = useNotices()
  const toasts = useToasts()
  const taps = useTaps()
  const path = `/tournaments/${id}`
  const tournament = shallowRef<Tournament | null>(null)
  const missing = ref(false)
  const busy = ref(false)
  /** Requests are numbered, so that a slow answer never replaces a newer one. */
  let asked = 0
  let answered = 0

  async function fetchTournament() {
    const number = ++asked
    try {
      const answer = await request<Tournament>('GET', path)
      if (number <= answered) return
      answered = number
      tournament.value = answer
    } catch (error) {
      if (!isRefusal(error, 'NOT_FOUND', 'INVALID_REQUEST')) throw error
      missing.value = true
    }
  }

  const isSettled = () => missing.value || tournament.value?.status === 'finished'
  const { refresh, trouble } = usePolling(fetchTournament, POLL_MS, isSettled)

  async function send(command: Command, body: { user?: string } = {}) {
    if (busy.value) return
    busy.value = true
    await toasts.attempt(() =>
      session.withLogin(async () => {
        tournament.value = await request<Tournament>('POST', `${path}/${command}`, body)
        answered = asked
        // "Leave" may take the place of "Join", and "End" that of "Start".
        taps.shield()
      }),
    )
    busy.value = false
  }

  async function rename(name: string) {
    tournament.value = await request<Tournament>('PATCH', path, { name })
    answered = asked
  }

  // The user's own socket tells of their table sooner than the next poll would.
  const ownTables = () => ownGames.games.flatMap((game) => (game.tournament === id ? game.id + game.status : [])).join()
  watch([() => session.user?.id, ownTables], () => refresh(), { immediate: true })
  // Whatever shows the tournament says itself why a table has closed.
  watchEffect(() => {
    const closed = notices.shown.find(({ type, game }) => type === 'removed' && game.tournament === id)
    if (closed) notices.dismiss(closed.game.id)
  })
  return { tournament, missing, trouble, busy, send, rename }
}
