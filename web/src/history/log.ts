import { computed, ref, shallowRef } from 'vue'
import { request } from '@/net/http'
import type { GameEvent, History, Snapshot, Update } from '@/protocol'
import { conclude, reduce } from '@/protocol/reducer'
import type { Sentence } from '@/words/sentence'
import { type Refund, refundIn, withRefundsSummed } from './refunds'

const PAGE = 100
const UPDATES_PER_FETCH = 100

export interface Entry {
  key: string
  version: number
  at: string
  type: GameEvent['type']
  /** An announcement's name, or how a seat changed. */
  topic?: string
  /** For a change of seat: whoever has the seat or its invitation, or had it until then. */
  userId?: string
  refund?: Refund
  sentence: Sentence
}

export type Describe = (event: GameEvent, before: Snapshot, together: GameEvent[]) => Sentence | null

export const entryKey = (event: GameEvent, { version, events }: Update) => `${version}.${events.indexOf(event)}`

export function entryFor(event: GameEvent, before: Snapshot, update: Update, describe: Describe): Entry | null {
  const sentence = describe(event, before, update.events)
  if (!sentence) return null
  const topic = event.type === 'announce' ? event.name : event.type === 'seat' ? event.change : undefined
  const { version, at } = update
  const seats = event.type === 'seat' ? [event.seat, before.seats[event.seat.seat]] : []
  const userId = seats.map((seat) => seat?.user ?? seat?.reserved).find(Boolean)?.id
  const key = entryKey(event, update)
  return { key, version, at, type: event.type, topic, userId, refund: refundIn(event), sentence }
}

/** The newest entries of a game's log, oldest first. Earlier ones are fetched from the viewer's history. */
export function createLog(gameId: string, describe: Describe) {
  const held = shallowRef<Entry[]>([])
  const limit = ref(PAGE)
  /** The log holds all entries after this version. */
  const since = ref(0)
  const loading = ref(false)
  let generation = 0

  function record(event: GameEvent, before: Snapshot, update: Update): Entry | null {
    const entry = entryFor(event, before, update, describe)
    if (!entry) return null
    const all = [...held.value, entry]
    const oldest = all.at(-limit.value)
    // Entries are dropped one whole update at a time, so that a later fetch can start exactly where the held entries
    // begin.
    if (oldest && !loading.value) since.value = Math.max(since.value, oldest.version - 1)
    held.value = all.filter(({ version }) => version > since.value)
    return entry
  }

  function entriesOf({ base, updates }: History): Entry[] {
    const entries: Entry[] = []
    let snapshot = base
    for (const update of updates.filter(({ version }) => version <= since.value)) {
      for (const event of update.events) {
        const entry = entryFor(event, snapshot, update, describe)
        if (entry) entries.push(entry)
        try {
          snapshot = reduce(snapshot, event)
        } catch {
          // An event from a newer server should cost the log one line, not all of them.
        }
      }
      snapshot = conclude(snapshot, update)
    }
    return entries
  }

  async function fill() {
    const mine = ++generation
    loading.value = true
    try {
      while (since.value > 0 && held.value.length < limit.value) {
        const after = Math.max(0, since.value - UPDATES_PER_FETCH)
        const history = await request<History>('GET', `/games/${gameId}/updates?after=${after}`)
        if (mine !== generation) return
        held.value = [...entriesOf(history), ...held.value]
        since.value = after
      }
    } finally {
      if (mine === generation) loading.value = false
    }
  }

  /** Forgets everything; `fill` then fetches what led up to this version. */
  function restart(version: number) {
    generation++
    held.value = []
    limit.value = PAGE
    since.value = version
  }

  function extend() {
    limit.value = Math.min(limit.value, held.value.length) + PAGE
    return fill()
  }

  return {
    entries: computed(() => withRefundsSummed(held.value.slice(-limit.value))),
    hasMore: computed(() => since.value > 0 || held.value.length > limit.value),
    loading,
    record,
    restart,
    fill,
    extend,
  }
}
