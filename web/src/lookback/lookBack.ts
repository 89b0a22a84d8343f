import { computed, nextTick, ref, watch } from 'vue'
import { useToasts } from '@/feedback/toasts'
import type { Describe } from '@/history/log'
import { hasMove, type Step, stepAt, type Timeline } from '@/history/timeline'
import type { Snapshot } from '@/protocol'
import { useOwnHistory } from './ownHistory'

/** Only moves that show get a step: a press of Back that changes nothing would seem to be lost. */
function movesOf({ steps: [first, ...later], entries }: Timeline): Timeline {
  const isMove = ({ snapshot, update }: Step, index: number) =>
    update &&
    hasMove(update) &&
    (snapshot.table !== (later[index - 1] ?? first).snapshot.table ||
      update.events.some(({ type }) => type === 'announce'))
  return { steps: [first, ...later.filter(isMove)], entries }
}

/** Whether the viewer is looking back from the table that shows `present`, and at what. */
export function useLookBack(present: () => Snapshot, describe: Describe) {
  const toasts = useToasts()
  const history = useOwnHistory(present().id, describe)
  const moves = computed(() => history.timeline.value && movesOf(history.timeline.value))
  /** The step at which the look back began. */
  const from = ref<number | null>(null)
  /** How many steps back the user asked for while the history was being loaded. */
  const owed = ref(0)
  let focused: HTMLElement | null = null
  const possible = computed(() => !present().result && (present().status === 'playing' || present().phase !== null))

  /** Begins one move before the present, or at the table as it was at the version `since`. */
  async function begin(since?: number) {
    if (!possible.value || from.value !== null || owed.value++) return
    const version = since ?? present().version
    focused = document.activeElement as HTMLElement | null
    try {
      await history.complete()
      const seen = moves.value ? stepAt(moves.value, version) : undefined
      if (seen === undefined || !owed.value) return
      if (since !== undefined) from.value = Math.max(0, Math.min(seen, moves.value!.steps.length - 2))
      else if (seen > 0) from.value = Math.max(0, seen - owed.value)
      else toasts.show('There is no move to look back at yet.')
    } finally {
      owed.value = 0
    }
  }

  async function end() {
    const wasAway = from.value !== null
    from.value = null
    owed.value = 0
    await nextTick()
    // The result's dialog may have taken the focus by now, and then this does nothing.
    if (wasAway) focused?.focus({ preventScroll: true })
  }

  watch([possible, () => present().stream], end)
  return {
    possible,
    loading: computed(() => owed.value > 0),
    past: computed(() => (from.value !== null && moves.value ? { timeline: moves.value, from: from.value } : null)),
    begin: () => toasts.attempt(begin),
    beginAt: (version: number) => toasts.attempt(() => begin(version)),
    end,
  }
}
