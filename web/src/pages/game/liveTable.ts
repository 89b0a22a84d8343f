import { computed, onScopeDispose, ref, shallowRef, watch } from 'vue'
import { useTaps } from '@/controls/taps'
import { createSightingRecorder } from '@/fairness/sightings'
import { useLoading } from '@/feedback/loading'
import { createLog, type Describe, type Entry } from '@/history/log'
import { useLookBack } from '@/lookback/lookBack'
import type { Snapshot } from '@/protocol'
import { opensAsReplay } from '@/replay/bookmark'
import { useCatchUp } from '@/slow/catchUp'
import { createCues } from '@/sound/cues'
import { useSpeaker } from '@/sound/speaker'
import { type Animator, createPlayback } from '@/stage/playback'
import { useConnection } from '@/table/connection'
import type { Table } from '@/table/context'
import type { Screen } from '@/games/screen'
import { useHint } from '@/teaching/hint'
import { describe } from '@/words/narration'

/** Feeds the connection's updates through the animation queue to the table, the log and the speaker. */
export function useLiveTable(start: Snapshot, screen: Screen, animator: Animator) {
  const connection = useConnection()
  const taps = useTaps()
  const inWords: Describe = (event, before, together) => describe(event, before, screen, together)
  const log = createLog(start.id, inWords)
  const filling = useLoading(log.fill)
  const automatic = ref(false)
  const cues = createCues(screen, {
    play: useSpeaker().play,
    newestVersion: () => connection.latest?.version ?? 0,
    silenced: (): boolean => automatic.value || lookBack.past.value !== null,
  })
  watch(() => connection.state, cues.connected, { flush: 'sync' })
  /** The newest update's entries, for screen readers. History that is fetched is not news. */
  const news = shallowRef<Entry[]>([])
  const playback = createPlayback(start, {
    ...animator,
    onSettled: cues.settled,
    onEvent(event, before, update) {
      cues.shown(event, update)
      const entry = log.record(event, before, update)
      if (entry) news.value = [...news.value.filter(({ version }) => version === entry.version), entry]
    },
  })
  const { shown, settled, animating, speed } = playback
  const lookBack = useLookBack(() => settled.value, inWords)
  const catchUp = useCatchUp(settled, inWords)
  const hints = useHint(settled, (): boolean => table.legal.value.length > 0)

  // A replay has a log of its own.
  const showsLog = !opensAsReplay(start)

  function restart(snapshot: Snapshot) {
    playback.jump(snapshot)
    log.restart(snapshot.version)
    if (showsLog) filling.load()
  }

  restart(start)
  onScopeDispose(connection.follow(createSightingRecorder(start)))
  const unfollow = connection.follow((message) => {
    hints.notice(message)
    if (message.type === 'snapshot') return restart(message)
    cues.arrived(message)
    playback.enqueue(message)
  })
  onScopeDispose(() => {
    unfollow()
    playback.jump(shown.value)
  })

  const mayMove = computed(() => {
    const usedUp = connection.pending || settled.value.version < connection.answeredAt
    return !usedUp && Boolean(connection.latest?.legal.length)
  })
  const table: Table = {
    snapshot: shown,
    settled,
    legal: computed(() => (mayMove.value ? settled.value.legal : [])),
    forms: computed(() => (mayMove.value && settled.value.forms) || []),
    pending: computed(() => connection.pending),
    entries: log.entries,
    animating,
    speed,
    automatic,
    advice: hints.hint,
    playing: computed(() => {
      const { status, phase, you } = shown.value
      return you.seat !== null && (status === 'playing' || (status === 'waiting' && phase !== null))
    }),
    act(action) {
      if (!screen.choiceless) taps.shield()
      connection.act(action, settled.value.version)
    },
    tell: connection.tell,
  }
  return { table, log, logTrouble: filling.trouble, news, lookBack, catchUp, hints }
}
