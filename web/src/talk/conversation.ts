import { computed, onScopeDispose, shallowReactive, shallowRef, watch } from 'vue'
import { useOwnAccount } from '@/account/ownAccount'
import { useLoading } from '@/feedback/loading'
import { request } from '@/net/http'
import type { Chat, ChatChannel, ChatMessage } from '@/protocol'
import { useConnection } from '@/table/connection'

const KEPT = 1500
/** Some games change their phase several times a second. */
const FETCH_GAP_MS = 700

/** The messages and channels that the viewer may read. `onNew` is called once for each message that comes live. */
export function useConversation(path: string, offered: () => boolean, onNew: (message: ChatMessage) => void) {
  const connection = useConnection()
  const account = useOwnAccount()
  const messages = shallowRef<ChatMessage[]>([])
  const channels = shallowRef<ChatChannel[]>([])
  /** What came while history was being fetched, and may be missing from it. */
  let meanwhile: ChatMessage[] = []
  /** The ids of messages that an admin has removed. An answer that was already on its way may still have them. */
  const removed = shallowReactive(new Set<string>())
  let fetches = 0
  let pause: ReturnType<typeof setTimeout> | undefined
  let outdated = false

  function keep(all: ChatMessage[]) {
    const distinct = new Map(all.filter(({ id }) => !removed.has(id)).map((message) => [message.id, message]))
    messages.value = [...distinct.values()].sort((one, other) => Date.parse(one.at) - Date.parse(other.at)).slice(-KEPT)
  }

  function add(message: ChatMessage) {
    if (messages.value.some(({ id }) => id === message.id)) return
    meanwhile.push(message)
    keep([...messages.value, message])
    onNew(message)
  }

  function remove(id: string) {
    removed.add(id)
    keep(messages.value)
  }

  const { load, trouble } = useLoading(async (coming?: Promise<Chat | undefined>) => {
    const mine = ++fetches
    meanwhile = []
    const chat = (coming && (await coming)) ?? (await request<Chat>('GET', path))
    if (mine !== fetches) return
    channels.value = chat.channels
    keep([...chat.messages, ...meanwhile])
  })

  function refresh() {
    outdated = pause !== undefined
    if (outdated || !offered() || !connection.latest) return
    load()
    pause = setTimeout(() => {
      pause = undefined
      if (outdated) refresh()
    }, FETCH_GAP_MS)
  }

  /** All that decides what the viewer may read and write, apart from their groups. */
  const standing = computed(() => {
    const { you, phase, status, seats } = connection.latest ?? {}
    const seat = seats?.[you?.seat ?? -1]
    const muted = account.me?.muted === true
    return [
      offered(),
      muted,
      connection.openings,
      you?.role,
      you?.seat,
      phase,
      status,
      seat?.out,
      seat?.resigned,
    ].join()
  })
  watch(standing, refresh, { immediate: true })
  // At once, so that it comes before any fetch that the socket's next messages set off, and never replaces one.
  watch(
    () => connection.comingTalk,
    (coming) => coming && offered() && load(coming.value),
    { flush: 'sync' },
  )
  onScopeDispose(
    connection.follow(
      (told) => told.type === 'update' && told.events.some(({ type }) => type === 'sight') && refresh(),
    ),
  )
  onScopeDispose(connection.listen((told) => (told.type === 'chat' ? add(told) : remove(told.id))))
  onScopeDispose(() => clearTimeout(pause))
  return { messages, channels, removed, trouble, add, remove, refresh }
}
