import { computed, onScopeDispose, type Ref, ref, watch, watchEffect } from 'vue'
import { entryKey } from '@/history/log'
import type { Timeline } from '@/history/timeline'
import { type Animator, createPlayback } from '@/stage/playback'
import type { Table } from '@/table/context'

const REST_MS = 600

export type Stepper = ReturnType<typeof useStepper>

/**
 * Moves a table through a timeline. Seeking is immediate; playing acts each step out. A new timeline keeps the step.
 */
export function useStepper(timeline: Readonly<Ref<Timeline>>, animator: Animator) {
  const step = ref(0)
  const last = computed(() => timeline.value.steps.length - 1)
  const running = ref(false)
  const entryCount = ref(0)
  const { shown, settled, speed, animating, enqueue, jump } = createPlayback(timeline.value.steps[0].snapshot, {
    ...animator,
    onEvent(event, _, update) {
      if (timeline.value.entries[entryCount.value]?.key === entryKey(event, update)) entryCount.value++
    },
  })

  function show(wanted: number) {
    step.value = Math.max(0, Math.min(last.value, wanted))
    const target = timeline.value.steps[step.value]!
    entryCount.value = target.entryCount
    jump(target.snapshot)
  }

  function seek(wanted: number) {
    running.value = false
    show(wanted)
  }

  function toggle() {
    if (!running.value && step.value === last.value) show(0)
    running.value = !running.value && last.value > 0
  }

  function advance() {
    const update = timeline.value.steps[++step.value]?.update
    if (update) enqueue(update)
    if (step.value === last.value) running.value = false
  }

  watch(timeline, () => show(step.value), { immediate: true, flush: 'sync' })
  watchEffect((onCleanup) => {
    if (!running.value || animating.value) return
    const timer = setTimeout(advance, timeline.value.steps[step.value]?.update ? REST_MS / speed.value : 0)
    onCleanup(() => clearTimeout(timer))
  })
  onScopeDispose(() => seek(step.value))

  const table: Table = {
    snapshot: shown,
    settled,
    legal: ref([]),
    forms: ref([]),
    pending: ref(null),
    entries: computed(() => timeline.value.entries.slice(0, entryCount.value)),
    animating,
    speed,
    playing: ref(false),
    automatic: ref(false),
    recorded: true,
    act() {},
    tell() {},
  }
  /** The entries of this step alone. */
  const news = computed(() =>
    timeline.value.entries.slice(timeline.value.steps[step.value - 1]?.entryCount ?? 0, entryCount.value),
  )
  return { table, step, last, running, news, seek, toggle }
}
