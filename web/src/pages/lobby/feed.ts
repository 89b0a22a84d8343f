import { computed, onScopeDispose, type Ref, ref, watch } from 'vue'
import { useSession } from '@/account/session'
import { useLoading } from '@/feedback/loading'
import { useToasts } from '@/feedback/toasts'
import { useGathered } from '@/net/gathered'
import { openSocket, type Socket } from '@/net/socket'
import { useOnline } from '@/people/online'
import { useOwnGames } from '@/people/ownGames'
import type { LobbyMessage } from '@/protocol'
import { useListing } from './listing'
import { useOpenTables } from './openTables'

const GATHER_MS = 400
/** How long the page waits for its lists before it shows what it has. */
const PATIENCE_MS = 1000

/** Keeps the open tables, the games to watch and who is online current while the lobby is on screen. */
export function useLobbyFeed(tournamentsLoaded: Ref<boolean>) {
  const session = useSession()
  const listing = useListing()
  const openTables = useOpenTables()
  const ownGames = useOwnGames()
  const online = useOnline()
  const toasts = useToasts()
  const down = ref(false)
  let socket: Socket | undefined

  const loadSession = useLoading(session.load).load
  const { load: loadListing, trouble } = useLoading(listing.load)
  const loadTables = useLoading(openTables.load).load
  const loadOnline = useLoading(online.load).load
  const refreshListing = useGathered(loadListing, GATHER_MS)
  const refreshTables = useGathered(loadTables, GATHER_MS)

  function onListChange(message: LobbyMessage) {
    if (listing.applyMessage(message)) refreshListing()
    openTables.applyMessage(message)
  }

  function connect() {
    socket?.close()
    socket = openSocket<LobbyMessage>({
      path: () => '/lobby/ws',
      handlers: { game_created: onListChange, game_changed: onListChange, game_removed: onListChange },
      onOpen() {
        if (down.value) toasts.endOutage()
        down.value = false
        refreshListing()
        refreshTables()
      },
      onDrop: () => (down.value = true),
      onRefused: () => loadSession(),
    })
  }

  const login = () => session.user?.id
  watch(
    () => listing.address,
    () => loadListing(),
    { immediate: true },
  )
  watch([login, () => online.changes], () => loadOnline(), { immediate: true })
  watch(login, connect, { immediate: true })
  loadTables()

  const waited = ref(false)
  const patience = setTimeout(() => (waited.value = true), PATIENCE_MS)
  /** The lists at the top have come, so what lies beneath them will not jump. */
  const ready = computed(
    () =>
      waited.value ||
      (session.known &&
        tournamentsLoaded.value &&
        openTables.tables &&
        (!session.user || (ownGames.loaded && online.people))),
  )
  watch(ready, () => (waited.value = true), { once: true })

  onScopeDispose(() => {
    socket?.close()
    clearTimeout(patience)
  })
  return { ready, down, trouble }
}
