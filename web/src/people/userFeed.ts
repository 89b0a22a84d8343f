import { onScopeDispose, ref, watch } from 'vue'
import { defineStore } from 'pinia'
import { useOwnAccount } from '@/account/ownAccount'
import { useSession } from '@/account/session'
import { useLoading } from '@/feedback/loading'
import { openSocket, type Socket } from '@/net/socket'
import type { Protocol, UserNotice } from '@/protocol'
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

  function onNotice(notice: UserNotice) {
    notices.receive(notice)
    ownGames.refresh()
  }

  function onTurn(notice: UserNotice) {
    // A live game on screen may have several turns a second. The list is fetched when the user leaves the table.
    if (notice.game_id !== notices.onScreen || ownGames.find(notice.game_id)?.move_seconds) onNotice(notice)
  }

  function connect() {
    socket?.close()
    down.value = false
    if (!session.user) return
    socket = openSocket<Protocol['user_message']>({
      path: () => '/me/ws?all=true',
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
      },
      onOpen() {
        // The account may have changed while the socket was down.
        if (down.value) account.load()
        down.value = false
      },
      onReady: online.noteChange,
      onDrop: () => (down.value = true),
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
