import { computed, onScopeDispose, type Ref, ref, watch, watchEffect } from 'vue'
import type { Table } from '@/table/context'
import { entryKey } from '@/table/log'
import { createPlayback, type Director } from '@/table/playback'
import type { Timeline } from './timeline'

const REST_MS = 600

export type Stepper = ReturnType<typeof useStepper>

/** Moves a table through a timeline. Seeking is immediate; playing acts each step out. A new timeline keeps the step. */
export function useStepper(timeline: Readonly<Ref<Timeline>>, director: Director) {
  const step = ref(0)
  const last = computed(() => timeline.value.steps.length - 1)
  const running = ref(false)
  const told = ref(0)
  const { shown, settled, speed, animating, enqueue, jump } = createPlayback(timeline.value.steps[0].snapshot, {
    ...director,
    onEvent(event, _, update) {
      if (timeline.value.entries[told.value]?.key === entryKey(event, update)) told.value++
    },
  })

  function show(wanted: number) {
    step.value = Math.max(0, Math.min(last.value, wanted))
    const target = timeline.value.steps[step.value]!
    told.value = target.told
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
    pending: ref(null),
    entries: computed(() => timeline.value.entries.slice(0, told.value)),
    animating,
    speed,
    playing: ref(false),
    automatic: ref(false),
    recorded: true,
    act() {},
    tell() {},
  }
  /** The entries of this step alone. */
  const news = computed(() => timeline.value.entries.slice(timeline.value.steps[step.value - 1]?.told ?? 0, told.value))
  return { table, step, last, running, news, seek, toggle }
}
