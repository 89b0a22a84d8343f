<script setup lang="ts">
import { computed } from 'vue'
import type { Recording } from '@/history/timeline'
import type { Chart } from '@/games/screen'
import { counted, plain } from '@/words/sentence'
import { describeChart, linesOf, rangeOf, thinned } from './chartLines'

const DASHES = [undefined, '5 5', '0.1 4', '9 4 0.1 4', '12 5']
const INKS = ['text-accent', 'text-danger', 'text-ink', 'text-muted']

const { recording, chart } = defineProps<{ recording: Recording; chart: Chart }>()
const lines = computed(() => linesOf(recording, chart))
const scale = computed(() => {
  const [least, most] = rangeOf([0, ...lines.value.flatMap(({ values }) => values)])
  return { least, most: most > least ? most : least + 1 }
})

/** The names stand in the order in which their lines end. */
const drawn = computed(() => {
  const { least, most } = scale.value
  const point = (value: number, index: number, { length }: number[]) =>
    `${(100 * index) / (length - 1)},${(100 * (most - value)) / (most - least)}`
  return lines.value
    .map(({ who, values }, index) => ({
      name: plain(who),
      last: values.at(-1)!,
      points: thinned(values).map(point).join(' '),
      pen: { class: INKS[index % INKS.length], 'stroke-dasharray': DASHES[index % DASHES.length] },
    }))
    .sort((a, b) => b.last - a.last)
})
</script>

<template>
  <div role="img" :aria-label="describeChart(chart.title, lines)" class="flex size-full gap-1.5 text-left text-xs">
    <div class="flex flex-col justify-between pb-4 text-right leading-none text-muted tabular-nums">
      <span>{{ scale.most }}</span>
      <span>{{ scale.least }}</span>
    </div>
    <div class="flex min-w-0 flex-1 flex-col pt-1">
      <svg
        viewBox="0 0 100 100"
        preserveAspectRatio="none"
        stroke-linecap="round"
        stroke-linejoin="round"
        class="min-h-0 w-full flex-1 basis-0 overflow-visible fill-none"
      >
        <path d="M0 0h100M0 50h100M0 100h100" class="stroke-line" vector-effect="non-scaling-stroke" />
        <polyline
          v-for="({ points, pen }, index) in drawn"
          :key="index"
          v-bind="pen"
          :points="points"
          stroke="currentColor"
          stroke-width="2"
          vector-effect="non-scaling-stroke"
        />
      </svg>
      <p class="mt-1 truncate text-center text-muted">
        {{ chart.title }} over {{ counted((lines[0]?.values.length ?? 1) - 1, 'move') }}
      </p>
    </div>
    <div class="flex max-w-[34%] flex-col justify-around pb-3 leading-tight">
      <p v-for="({ name, pen }, index) in drawn" :key="index" class="flex items-center gap-1">
        <svg viewBox="0 0 20 4" class="w-5 shrink-0" stroke-linecap="round">
          <path d="M1 2h18" v-bind="pen" stroke="currentColor" stroke-width="2" />
        </svg>
        <bdi class="truncate">{{ name }}</bdi>
      </p>
    </div>
  </div>
</template>
