import { onScopeDispose, ref, watch } from 'vue'
import { defineStore } from 'pinia'
import { useOwnAccount } from '@/account/ownAccount'
import { useSession } from '@/account/session'
import { useLoading } from '@/feedback/loading'
import { type Expected, expected } from '@/net/expected'
import { query } from '@/net/http'
import { openSocket, type Socket } from '@/net/socket'
import type { Overview, Protocol, UserNotice } from '@/protocol'
import { hasOwnSocket, reportedBuild } from '@/push/upgrades'
import { useNotices } from './notices'
import { useOnline } from './online'
import { useOwnGames } from './ownGames'

/** The user's own socket, which is open on every page. It keeps their games, their notices and who is online current. */
export const useUserFeed = defineStore('userFeed', () => {
  const session = useSession()
  const account = useOwnAccount()
  const ownGames = useOwnGames()
  const online = useOnline()
  const notices = useNotices()
  const down = ref(false)
  const loadSession = useLoading(session.load).load
  let socket: Socket | undefined
  let overview: Expected<Overview> | undefined

  function onNotice(notice: UserNotice) {
    notices.receive(notice)
    ownGames.refresh()
  }

  function onTurn(notice: UserNotice) {
    // A live game on screen may have several turns a second. The list is fetched when the user leaves the table.
    if (notice.game_id !== notices.onScreen || ownGames.find(notice.game_id)?.move_seconds) onNotice(notice)
  }

  /** The account, the games and the app itself may have changed while the socket was down. */
  function expectOverview() {
    const { value } = (overview = expected<Overview>())
    account.load(value.then((told) => told?.me))
    ownGames.load(value.then((told) => told?.games))
    void value.then((told) => (reportedBuild.value = { script: told?.app }))
  }

  function connect() {
    socket?.close()
    down.value = false
    hasOwnSocket.value = Boolean(session.user)
    if (!session.user) return
    socket = openSocket<Protocol['user_message'] | Overview>({
      path: () => `/me/ws${query({ all: true, catch_up: down.value || null })}`,
      handlers: {
        invited: onNotice,
        rematch: onNotice,
        accepted: onNotice,
        declined: onNotice,
        removed: onNotice,
        started: onNotice,
        your_turn: onTurn,
        deadline_near: onNotice,
        finished: onNotice,
        changed: ownGames.refresh,
        online: online.noteChange,
        account: () => account.load(),
        overview: (told) => overview?.give(told),
      },
      onOpen() {
        if (down.value) expectOverview()
        down.value = false
      },
      onReady: online.noteChange,
      onDrop() {
        down.value = true
        overview?.abandon()
      },
      onRefused: () => loadSession(),
    })
  }

  // Nothing is sent when the user moves in a live game, so the list is fetched when they come from a table or a tab.
  watch(
    () => notices.onScreen,
    (_, left) => left && ownGames.load(),
  )
  const listening = new AbortController()
  for (const type of ['focus', 'visibilitychange']) {
    addEventListener(type, () => document.hidden || ownGames.refresh(), { signal: listening.signal })
  }

  watch(() => session.user?.id, connect, { immediate: true })
  onScopeDispose(() => {
    socket?.close()
    listening.abort()
  })
  return { down }
})
