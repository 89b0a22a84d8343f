import { defineStore } from 'pinia'
import { computed, ref, shallowRef, watch } from 'vue'
import { useSession } from '@/account/session'
import { request } from '@/net/http'
import type { Snapshot, Summary, UserNotice } from '@/protocol'
import { useConnection } from '@/table/connection'
import { useOwnGames } from './ownGames'
import { isInvited, isTurnOf, seatOf } from './summary'

const MOST_SHOWN = 2
/** How long a notice waits for the user's list to catch up with it. */
const PATIENCE_MS = 10_000
/** How many games are remembered after they have left the list. */
const MOST_REMEMBERED = 20
/** These tell of what has happened and cannot go out of date, so the table is fetched once for each. */
const TOLD_FROM_THE_TABLE = ['accepted', 'declined', 'finished']

export interface Notice {
  type: UserNotice['type']
  game: Summary
  /** The game as it was listed when the notice came. */
  before?: Summary
}

interface Received extends Partial<Notice> {
  type: UserNotice['type']
  id: string
  at: number
}

/** What the user is told in the page. A game has one notice at most, which goes as soon as it is no longer true. */
export const useNotices = defineStore('notices', () => {
  const session = useSession()
  const ownGames = useOwnGames()
  const connection = useConnection()
  /** The id of the game whose page is open. */
  const onScreen = ref<string | null>(null)
  const received = shallowRef<Received[]>([])
  let gone: Summary[] = []

  // The dialog at a game's end offers the rematch itself.
  const isInSight = (id: string) => id === onScreen.value || (onScreen.value && id === connection.rematch?.game_id)

  /** The game to tell of, if the notice holds. */
  function subject({ type, id, game, before }: Received): Summary | undefined {
    const [listed, user] = [ownGames.find(id), session.user]
    if (isInSight(id)) return undefined
    if (TOLD_FROM_THE_TABLE.includes(type)) return game
    if (type === 'removed') return listed ? undefined : before
    if (!listed) return undefined
    if (type === 'invited' || type === 'rematch') return isInvited(listed, user) ? listed : undefined
    if (type === 'started') return listed.status !== 'waiting' ? listed : undefined
    // Somebody who is connected to a live table is playing there in another tab.
    const isThere = !listed.move_seconds && listed.seats[seatOf(listed, user) ?? -1]?.connected
    return isTurnOf(listed, user) && !isThere ? listed : undefined
  }

  const current = computed(() =>
    received.value.flatMap((notice): Notice[] => {
      const game = subject(notice)
      return game ? [{ type: notice.type, game, before: notice.before }] : []
    }),
  )
  /** The others wait for their turn, so that a new notice never takes the place of one that is about to be tapped. */
  const shown = computed(() => current.value.slice(0, MOST_SHOWN))

  function dismiss(id: string) {
    received.value = received.value.filter((notice) => notice.id !== id)
  }

  async function receive({ type, game_id: id }: UserNotice) {
    const earlier = received.value.find((notice) => notice.id === id)
    // The notice of a start says whose turn it is.
    if (isInSight(id) || (type === 'your_turn' && earlier?.type === 'started')) return
    const before = ownGames.find(id) ?? gone.find((game) => game.id === id)
    // Being told that an invitation was withdrawn is of no use, and the notice of that invitation goes by itself.
    if (type === 'removed' && before && isInvited(before, session.user)) return
    const notice: Received = { type, id, before, at: Date.now() }
    const replace = (old: Received, next: Received) =>
      (received.value = received.value.map((other) => (other === old ? next : other)))
    if (earlier) replace(earlier, notice)
    else received.value = [...received.value, notice]
    if (!TOLD_FROM_THE_TABLE.includes(type)) return
    const game = await request<Snapshot>('GET', `/games/${id}`).catch(() => before)
    replace(notice, { ...notice, game })
  }

  watch(
    () => ownGames.games,
    (now, before) => {
      gone = [...before.filter(({ id }) => !now.some((game) => game.id === id)), ...gone].slice(0, MOST_REMEMBERED)
      received.value = received.value.filter((notice) => subject(notice) || Date.now() - notice.at < PATIENCE_MS)
    },
    { flush: 'sync' },
  )
  // A notice that has stopped being true never comes back.
  watch(current, (now, before) => {
    for (const { type, game } of before) {
      const isSame = received.value.some((notice) => notice.id === game.id && notice.type === type)
      if (isSame && !now.some((notice) => notice.game.id === game.id)) dismiss(game.id)
    }
  })
  watch(onScreen, (id) => id && dismiss(id), { flush: 'sync' })
  watch(
    () => session.user?.id,
    () => (received.value = []),
  )
  return { onScreen, shown, receive, dismiss }
})
