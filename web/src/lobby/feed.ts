import { onScopeDispose, ref, shallowRef, watch } from 'vue'
import { useSession } from '@/app/session'
import { useToasts } from '@/app/toasts'
import { type Link, openLink } from '@/net/link'
import type { LobbyMessage, Summary } from '@/protocol'
import { runningGames, TURN_POLL_MS } from '@/yours/running'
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
  let link: Link | undefined

  async function loadMine() {
    const user = session.user
    const games = user ? await runningGames() : []
    if (user === session.user) mine.value = games
  }

  /** A burst of news costs one request. Nobody asked for it, so its failure is no reason for a toast. */
  function soon(load: () => Promise<void>) {
    if (due.has(load)) return
    const run = () => {
      due.delete(load)
      load().catch(() => {})
    }
    due.set(load, setTimeout(run, GATHER_MS))
  }

  function onMessage(message: LobbyMessage) {
    if (!message.game) return
    if (listing.hear(message)) soon(listing.load)
    const { id, seats } = message.game
    if (mine.value.some((game) => game.id === id) || seats.some(({ user }) => user && user.id === session.user?.id)) {
      soon(loadMine)
    }
  }

  function connect() {
    link?.close()
    link = openLink<LobbyMessage>({
      path: () => '/lobby/ws',
      onMessage,
      onOpen() {
        down.value = false
        soon(listing.load)
        soon(loadMine)
      },
      onDrop: () => (down.value = true),
      onRefused: () => toasts.attempt(session.load),
    })
  }

  watch(
    () => listing.address,
    () => toasts.attempt(listing.load),
    { immediate: true },
  )
  watch(
    () => session.user?.id,
    () => {
      connect()
      toasts.attempt(loadMine)
    },
    { immediate: true },
  )
  const poll = setInterval(() => mine.value.length > 0 && !down.value && soon(loadMine), TURN_POLL_MS)
  onScopeDispose(() => {
    link?.close()
    clearInterval(poll)
    due.forEach((timer) => clearTimeout(timer))
  })
  return { mine, down }
}
