import { onScopeDispose, type Ref, shallowRef, watch } from 'vue'
import { useLoading } from '@/feedback/loading'
import type { Describe, Entry } from '@/history/log'
import { fetchRecording } from '@/history/recording'
import { withRefundsSummed } from '@/history/refunds'
import { hasMove, type Recording, timelineOf } from '@/history/timeline'
import type { Snapshot } from '@/protocol'
import { hasStarted } from '@/protocol/status'
import { useConnection } from '@/table/connection'
import { isOwnDoing, lastShown, noteShown } from './lastLook'

/** A browser that has never shown the game looks this far back for the player's last move. */
const MOST_UPDATES = 200

export interface Missed {
  /** The version at which the player last looked. */
  since: number
  entries: Entry[]
  hasMoves: boolean
}

/** What a seat's player has missed of a recording that begins where this browser last looked. */
function missedIn(recording: Recording, seat: number, describe: Describe): Missed | null {
  const { base, updates } = recording
  const since = updates.findLast((update) => isOwnDoing(update, seat))?.version ?? base.version
  const later = updates.filter(({ version }) => version > since)
  // Who sat down where is old news once the game is on.
  const first = later.find(({ status }) => status !== 'waiting')?.version ?? Infinity
  const entries = withRefundsSummed(timelineOf(recording, describe).entries.filter(({ version }) => version >= first))
  return entries.length ? { since, entries, hasMoves: later.some(hasMove) } : null
}

/** In a slow game, what happened while its player was not looking: before the page opened, or while it was hidden. */
export function useCatchUp(settled: Readonly<Ref<Snapshot>>, describe: Describe) {
  const connection = useConnection()
  const missed = shallowRef<Missed | null>(null)
  /** Where the last look ended, while what came after it is being fetched. */
  let awaited: number | null = null
  let newest = 0

  const applies = () => Boolean(settled.value.move_seconds) && settled.value.you.seat !== null && !document.hidden

  const { load } = useLoading(async (after: number) => {
    const mine = ++newest
    const recording = await fetchRecording(settled.value.id, undefined, after)
    const { stream, you } = settled.value
    if (mine !== newest || awaited === null) return
    awaited = null
    if (you.seat !== null && recording.base.stream === stream) missed.value = missedIn(recording, you.seat, describe)
  })

  function noteLook() {
    if (applies()) noteShown(settled.value, settled.value.version)
  }

  function catchUp() {
    const game = settled.value
    if (applies() && (hasStarted(game) || lastShown(game))) {
      // What is still on show stays part of the summary.
      awaited ??= missed.value?.since ?? Math.max(lastShown(game), game.version - MOST_UPDATES)
      load(Math.min(awaited, game.version))
    }
    noteLook()
  }

  function dismiss() {
    const last = missed.value?.entries.at(-1)
    if (last) noteShown(settled.value, last.version)
    missed.value = awaited = null
  }

  catchUp()
  watch(settled, noteLook)
  // This must run before the updates that were missed are shown, and so count as seen.
  watch(
    () => connection.state,
    (state) => state === 'open' && catchUp(),
    { flush: 'sync' },
  )
  addEventListener('visibilitychange', catchUp)
  onScopeDispose(() => removeEventListener('visibilitychange', catchUp))
  onScopeDispose(
    connection.follow((told) => told.type === 'update' && isOwnDoing(told, settled.value.you.seat ?? -1) && dismiss()),
  )
  return { missed, dismiss }
}
