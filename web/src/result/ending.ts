import { type Ref, ref, shallowRef, watch } from 'vue'
import { useRoute } from 'vue-router'
import type { Snapshot } from '@/protocol'
import { readBookmark } from '@/replay/bookmark'
import type { Screen } from '@/games/screen'
import { useRematch } from './rematch'

/** What a finished game shows over or in place of its table: the result, a replay, or both. */
export function useEnding(settled: Readonly<Ref<Snapshot>>, screen: Screen) {
  const route = useRoute()
  const replayFrom = shallowRef(settled.value.result && readBookmark(route.query, settled.value.seats.length))
  const resultSeen = ref(replayFrom.value !== null)
  const rematch = useRematch(settled)

  function replay() {
    replayFrom.value = { step: 0, view: 'all' }
    resultSeen.value = true
  }

  /** Opens the replay in the viewer's own view, as it was at a version. */
  function replayAt(version: number) {
    replayFrom.value = { step: 0, view: settled.value.you.seat ?? 'all', version }
    resultSeen.value = true
  }

  function review() {
    const seat = settled.value.you.seat ?? 0
    replayFrom.value = { step: 0, view: seat, review: seat }
    resultSeen.value = true
  }

  watch(
    () => screen.endsInReplay && settled.value.result,
    (ended) => ended && (replayFrom.value ??= { step: Infinity, view: 'all' }),
    { immediate: true },
  )
  watch(
    () => rematch.invitation.value?.game_id,
    (offered) => offered && (resultSeen.value = false),
  )
  return { replayFrom, resultSeen, rematch, replay, replayAt, review }
}
