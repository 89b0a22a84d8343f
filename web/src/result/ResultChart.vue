<script setup lang="ts">
import { type Component, ref, shallowRef } from 'vue'
import { useLoading } from '@/feedback/loading'
import { useWholeRecording } from '@/history/recording'
import type { Recording } from '@/history/timeline'
import type { Snapshot } from '@/protocol'
import type { Screen } from '@/games/screen'
import { MOST_NAMED_LINES } from './chartLines'

const { end, screen } = defineProps<{ end: Snapshot; screen: Screen }>()
const recordings = useWholeRecording()
const chart = end.phase === null ? undefined : screen.course?.(end)
const loaded = shallowRef<[{ default: Component }, Recording] | null>(null)
const failed = ref(false)

const { load: fetchChart } = useLoading(async () => {
  const recording = await recordings.of(end.id)
  loaded.value = [await import('./LineChart.vue'), recording]
})

async function load() {
  failed.value = false
  await fetchChart().catch(() => {})
  failed.value = !loaded.value
}

if (chart) load()
</script>

<template>
  <!-- The height is fixed, so that nothing moves when the chart arrives. -->
  <div
    v-if="chart"
    class="mt-3 flex h-24 items-center justify-center gap-2 text-sm text-muted max-sm:h-20"
    :style="{ minHeight: `${Math.min(MOST_NAMED_LINES, (chart.names ?? chart.sides ?? end.seats).length) + 1}rem` }"
  >
    <component
      :is="loaded[0].default"
      v-if="loaded"
      :recording="loaded[1]"
      :colourless="Boolean(chart.names || screen.seatColours?.(0))"
      :chart="chart"
      :end="end"
      class="text-ink"
    />
    <p v-else-if="failed">The chart could not be loaded. <button class="underline" @click="load">Try again</button></p>
    <template v-else><span class="spinner" />Drawing the chart…</template>
  </div>
</template>
