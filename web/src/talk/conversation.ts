import { computed, onScopeDispose, shallowRef, watch } from 'vue'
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
  const messages = shallowRef<ChatMessage[]>([])
  const channels = shallowRef<ChatChannel[]>([])
  /** What came while history was being fetched, and may be missing from it. */
  let meanwhile: ChatMessage[] = []
  let fetches = 0
  let pause: ReturnType<typeof setTimeout> | undefined
  let outdated = false

  function keep(all: ChatMessage[]) {
    const distinct = new Map(all.map((message) => [message.id, message]))
    messages.value = [...distinct.values()].sort((one, other) => Date.parse(one.at) - Date.parse(other.at)).slice(-KEPT)
  }

  function add(message: ChatMessage) {
    if (messages.value.some(({ id }) => id === message.id)) return
    meanwhile.push(message)
    keep([...messages.value, message])
    onNew(message)
  }

  const { load, trouble } = useLoading(async () => {
    const mine = ++fetches
    meanwhile = []
    const chat = await request<Chat>('GET', path)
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
    return [offered(), connection.openings, you?.role, you?.seat, phase, status, seat?.out, seat?.resigned].join()
  })
  watch(standing, refresh, { immediate: true })
  onScopeDispose(
    connection.follow(
      (told) => told.type === 'update' && told.events.some(({ type }) => type === 'sight') && refresh(),
    ),
  )
  onScopeDispose(connection.listen(add))
  onScopeDispose(() => clearTimeout(pause))
  return { messages, channels, trouble, add, refresh }
}
