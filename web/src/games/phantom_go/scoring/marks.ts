import { computed, onScopeDispose, ref, watch } from 'vue'
import { useTable } from '@/table/context'
import { sameStones, without } from '../model/count'
import type { Point } from '../model/points'
import { varsOf } from '../model/variables'

/**
 * This pause is long enough to notice that a chain has changed under a finger that was already on its way to Accept.
 */
const SETTLING_MS = 1000

/** The marks of an open count, which both players change. */
export function useMarks(seat: number) {
  const { settled, legal, tell } = useTable()
  const vars = computed(() => varsOf(settled.value))
  const marks = computed(() => vars.value.marks ?? [])
  const canChange = computed(() => legal.value.length > 0 && Boolean(vars.value.counter_offers_left?.[seat]))
  /** True while the opponent has only just changed the marks, so that they cannot be confirmed yet. */
  const settling = ref(false)
  let wanted: Point[] | null = null
  let timer: ReturnType<typeof setTimeout> | undefined

  /** Sends only the differences, so that a change which the opponent makes at the same moment is kept. */
  function change(to: Point[]) {
    if (!canChange.value || sameStones(to, marks.value)) return
    wanted = to
    tell({ type: 'mark_chains', dead: without(to, marks.value), alive: without(marks.value, to) })
  }

  watch(
    () => vars.value.marks,
    (now, before) => {
      if (!now || !before || sameStones(now, before)) return
      const isOwnChange = wanted !== null && sameStones(now, wanted)
      wanted = null
      if (isOwnChange) return
      settling.value = true
      clearTimeout(timer)
      timer = setTimeout(() => (settling.value = false), SETTLING_MS)
    },
    { flush: 'sync' },
  )
  onScopeDispose(() => clearTimeout(timer))
  return { marks, canChange, settling, change }
}

export type Marks = ReturnType<typeof useMarks>
