import { defineStore } from 'pinia'
import { computed, shallowRef } from 'vue'
import { useSession } from '@/account/session'
import { fetchGames } from '@/net/gameLists'
import { freeSeats, keptSeat, seatOf } from '@/people/summary'
import type { LobbyMessage, Summary } from '@/protocol'

const MOST_PAGES = 4

const isOpen = (game: Summary) => game.status === 'waiting' && freeSeats(game) > 0

function applied(games: Summary[], { type, game }: LobbyMessage): Summary[] {
  const rest = games.filter(({ id }) => id !== game.id)
  return type !== 'game_removed' && isOpen(game) ? [...rest, game] : rest
}

/** Other people's tables that have a free seat, newest first. */
export const useOpenTables = defineStore('openTables', () => {
  const session = useSession()
  const all = shallowRef<Summary[] | null>(null)
  /** The messages that came since the latest request was sent, which its answer may not know of. */
  let meanwhile: LobbyMessage[] | null = null

  async function load() {
    const messages: LobbyMessage[] = (meanwhile = [])
    const games = await fetchGames({ status: 'waiting' }, MOST_PAGES)
    if (meanwhile !== messages) return
    all.value = messages.reduce(applied, games.filter(isOpen))
    meanwhile = null
  }

  function applyMessage(message: LobbyMessage) {
    meanwhile?.push(message)
    all.value &&= applied(all.value, message)
  }

  const tables = computed(() =>
    all.value
      ?.filter((game) => seatOf(game, session.user) === null && !keptSeat(game, session.user))
      .sort((one, other) => Date.parse(other.created_at) - Date.parse(one.created_at)),
  )
  return { tables, load, applyMessage }
})
