import { computed, onScopeDispose, shallowRef } from 'vue'
import { useToasts } from '@/app/toasts'
import type { Screen } from '@/games/screen'
import type { Snapshot } from '@/protocol'
import { describe } from '@/words/narration'
import { useConnection } from './connection'
import type { Table } from './context'
import { createLog, type Entry } from './log'
import { createPlayback, type Director } from './playback'

/** Feeds the connection's updates through the animation queue to the table and the log. */
export function useLiveTable(start: Snapshot, screen: Screen, director: Director) {
  const connection = useConnection()
  const toasts = useToasts()
  const log = createLog(start.id, (event, before, together) => describe(event, before, screen, together))
  /** The newest update's entries, for screen readers. History that is fetched is not news. */
  const news = shallowRef<Entry[]>([])
  const playback = createPlayback(start, {
    ...director,
    onEvent(event, before, update) {
      const entry = log.record(event, before, update)
      if (entry) news.value = [...news.value.filter(({ version }) => version === entry.version), entry]
    },
  })
  const { shown, settled, animating, speed } = playback

  function restart(snapshot: Snapshot) {
    playback.jump(snapshot)
    log.restart(snapshot.version)
    toasts.attempt(log.fill)
  }

  restart(start)
  const unfollow = connection.follow((message) =>
    message.type === 'snapshot' ? restart(message) : playback.enqueue(message),
  )
  onScopeDispose(() => {
    unfollow()
    playback.jump(shown.value)
  })

  const table: Table = {
    snapshot: shown,
    settled,
    legal: computed(() => {
      const usedUp = connection.pending || settled.value.version < connection.answeredAt
      return usedUp || !connection.latest?.legal.length ? [] : settled.value.legal
    }),
    pending: computed(() => connection.pending),
    entries: log.entries,
    animating,
    speed,
    playing: computed(() => {
      const { status, phase, you } = shown.value
      return you.seat !== null && (status === 'playing' || (status === 'waiting' && phase !== null))
    }),
    act: (action) => connection.act(action, settled.value.version),
    tell: connection.tell,
  }
  return { table, log, news }
}
