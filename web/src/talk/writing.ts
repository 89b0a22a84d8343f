import { computed, ref, shallowRef, watch } from 'vue'
import { useAttempts } from '@/feedback/attempts'
import { isRefusal, request } from '@/net/http'
import { randomHex } from '@/net/random'
import type { ChatChannel, ChatMessage } from '@/protocol'
import { useConnection } from '@/table/connection'
import type { useConversation } from './conversation'

export const TABLE = 'table'
export const ONLOOKERS = ['watchers', 'observers']
/** Every game has these. Any other channel is a game's own, where secrets are told. */
const COMMON = [TABLE, ...ONLOOKERS]
const MAX_TEXT = 500
const DOUBLE_TAP_MS = 1000

/** The message that is being written, where it will go, and sending it. */
export function useWriting(path: string, { channels, add, refresh }: ReturnType<typeof useConversation>) {
  const connection = useConnection()
  const { busy, problem, attempt } = useAttempts()
  const draft = ref('')
  const chosen = shallowRef<ChatChannel | null>(null)
  /** The last message that was sent. If it is sent again before `until`, it keeps its id and is stored once. */
  let last = { text: '', channel: '', id: '', until: 0 }

  const target = computed((): ChatChannel | null => {
    const listed = channels.value.find(({ name }) => name === chosen.value?.name)
    return listed ?? (chosen.value && { ...chosen.value, can_write: false, reason: undefined })
  })
  /** The table is always among them, so that whoever cannot write there can find out why. */
  const choices = computed(() => {
    const usable = channels.value.filter(
      (channel) => channel.can_write || channel.name === TABLE || channel === target.value,
    )
    return target.value && !usable.includes(target.value) ? [...usable, target.value] : usable
  })
  const closed = computed(() =>
    target.value?.can_write === false ? (target.value.reason ?? 'You cannot write here now.') : '',
  )
  const notice = computed(() => {
    const excess = [...draft.value.trim()].length - MAX_TEXT
    return closed.value || (excess > 0 ? `Too long by ${excess}: a message has at most ${MAX_TEXT} characters.` : '')
  })

  // The target leaves a closed channel by itself only if nothing is typed, and never a game's own channel during play.
  // A wolf who starts to type just as the day breaks must not find that the words went to the village.
  watch(channels, (all) => {
    const from = target.value
    if (from?.can_write) return
    if (from && (draft.value || !(COMMON.includes(from.name) || connection.latest?.result))) return
    chosen.value =
      all.find(({ can_write }) => can_write) ?? all.find(({ name }) => name === from?.name) ?? all[0] ?? null
  })
  watch([draft, () => target.value?.name, closed], () => (problem.value = ''))

  /** Sends a phrase, or else the draft, which is cleared only once the server has it. */
  async function send(phrase?: string) {
    const typed = draft.value
    const [text, channel] = [phrase ?? typed.trim(), target.value?.name]
    if (!text || !channel || (phrase ? closed : notice).value) return
    await attempt(async () => {
      const repeated = last.text === text && last.channel === channel && Date.now() < last.until
      last = { text, channel, id: repeated ? last.id : randomHex(), until: Infinity }
      try {
        add(await request<ChatMessage>('POST', path, { text, channel, id: last.id }))
      } catch (error) {
        if (isRefusal(error, 'FORBIDDEN')) refresh()
        throw error
      }
      last.until = Date.now() + DOUBLE_TAP_MS
      if (!phrase && draft.value.startsWith(typed)) draft.value = draft.value.slice(typed.length).trimStart()
    })
  }

  return { draft, chosen, target, choices, closed, notice, busy, problem, send }
}
