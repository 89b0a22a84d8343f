import { defineStore } from 'pinia'
import { computed, ref, shallowRef, watch } from 'vue'
import { useSession } from '@/account/session'
import { useLoading } from '@/feedback/loading'
import { fetchGames } from '@/net/gameLists'
import { useGathered } from '@/net/gathered'
import { isRefusal } from '@/net/http'
import type { Summary } from '@/protocol'
import { deadlineOf, isInvited, isTurnOf } from './summary'

const GATHER_MS = 400

async function fetchOwnGames(): Promise<Summary[]> {
  return (await Promise.all(['waiting', 'playing'].map((status) => fetchGames({ mine: true, status })))).flat()
}

/** The user's unfinished games and invitations. `userFeed.ts` keeps them current on every page. */
export const useOwnGames = defineStore('ownGames', () => {
  const session = useSession()
  const games = shallowRef<Summary[]>([])
  const loaded = ref(false)
  /** Counts the times that a game has left the list, after which results and tallies may differ. */
  const endings = ref(0)
  /** Requests are numbered, so that a slow answer never replaces a newer one. */
  let asked = 0
  let answered = 0

  const { load } = useLoading(async (coming?: Promise<Summary[] | undefined>) => {
    if (!session.user) return
    const number = ++asked
    try {
      const all = (coming && (await coming)) ?? (await fetchOwnGames())
      if (number <= answered) return
      answered = number
      // A game that starts between the two answers is in both.
      const fresh = new Map(all.map((game) => [game.id, game]))
      if (games.value.some(({ id }) => !fresh.has(id))) endings.value++
      games.value = [...fresh.values()]
      loaded.value = true
    } catch (error) {
      // The user's socket is closed too, which makes the app look at its login.
      if (!isRefusal(error, 'UNAUTHENTICATED')) throw error
    }
  })
  const refresh = useGathered(load, GATHER_MS)

  /** Drops a game that the user has just left, without waiting for the server's list. */
  function forget(id: string) {
    answered = asked
    games.value = games.value.filter((game) => game.id !== id)
    refresh()
  }

  /** A live game without a timer comes first, because somebody is sitting at its table. */
  function urgency(game: Summary): number {
    const deadline = deadlineOf(game, session.user)
    return deadline ? Date.parse(deadline.ends_at) : game.move_seconds ? Number.MAX_SAFE_INTEGER : 0
  }

  const waitingForMe = computed(() =>
    games.value.filter((game) => isTurnOf(game, session.user)).sort((one, other) => urgency(one) - urgency(other)),
  )
  /** The oldest is first, so that a new one moves none of the others' buttons. */
  const invitations = computed(() => games.value.filter((game) => isInvited(game, session.user)).reverse())
  const others = computed(() =>
    games.value.filter((game) => !isTurnOf(game, session.user) && !isInvited(game, session.user)),
  )
  const find = (id: string) => games.value.find((game) => game.id === id)

  watch(
    () => session.user?.id,
    () => {
      answered = asked
      games.value = []
      loaded.value = false
      load()
    },
    { immediate: true },
  )
  return { games, loaded, endings, waitingForMe, invitations, others, find, load, refresh, forget }
})
