import { onScopeDispose, ref, shallowRef, watch } from 'vue'
import { useSession } from '@/account/session'
import { useLoading } from '@/feedback/loading'
import { useToasts } from '@/feedback/toasts'
import { runningGames, usePolling } from '@/lists/runningGames'
import { isInvited, seatOf } from '@/people/summary'
import { openSocket, type Socket } from '@/net/socket'
import type { LobbyMessage, Summary } from '@/protocol'
import { useListing } from './listing'

const GATHER_MS = 400

/** Keeps the list of all games, and the user's own unfinished ones, current while the lobby is on screen. */
export function useLobbyFeed() {
  const session = useSession()
  const listing = useListing()
  const toasts = useToasts()
  const mine = shallowRef<Summary[]>([])
  const down = ref(false)
  const due = new Map<() => Promise<void>, ReturnType<typeof setTimeout>>()
  let socket: Socket | undefined

  const loadSession = useLoading(session.load).load
  const { load: loadAll, trouble } = useLoading(listing.load)
  const { load: loadMine } = useLoading(async () => {
    const user = session.user
    const games = user ? await runningGames() : []
    if (user === session.user) mine.value = games
  })

  /** Runs `load` after a short delay, so that a burst of messages costs only one request. */
  function soon(load: () => Promise<void>) {
    if (due.has(load)) return
    const run = () => {
      due.delete(load)
      load()
    }
    due.set(load, setTimeout(run, GATHER_MS))
  }

  function onListChange(message: LobbyMessage) {
    if (listing.applyMessage(message)) soon(loadAll)
    const { game } = message
    const isMine = seatOf(game, session.user) !== null || isInvited(game, session.user)
    if (isMine || mine.value.some(({ id }) => id === game.id)) soon(loadMine)
  }

  function connect() {
    socket?.close()
    socket = openSocket<LobbyMessage>({
      path: () => '/lobby/ws',
      handlers: { game_created: onListChange, game_changed: onListChange, game_removed: onListChange },
      onOpen() {
        if (down.value) toasts.endOutage()
        down.value = false
        soon(loadAll)
        soon(loadMine)
      },
      onDrop: () => (down.value = true),
      onRefused: () => loadSession(),
    })
  }

  watch(
    () => listing.address,
    () => loadAll(),
    { immediate: true },
  )
  watch(
    () => session.user?.id,
    () => {
      connect()
      loadMine()
    },
    { immediate: true },
  )
  usePolling(mine, () => session.user && !down.value && soon(loadMine))
  onScopeDispose(() => {
    socket?.close()
    due.forEach((timer) => clearTimeout(timer))
  })
  return { mine, down, trouble }
}
