<script setup lang="ts">
import { computed } from 'vue'
import ChartFrame from '@/controls/ChartFrame.vue'
import type { Recording } from '@/history/timeline'
import type { Chart } from '@/games/screen'
import type { Snapshot } from '@/protocol'
import { counted, plain } from '@/words/sentence'
import { figure } from '@/words/text'
import { describeChart, foremost, type Line, linesOf, rangeOf, thinned } from './chartLines'

const DASHES = [undefined, '5 5', '0.1 4', '9 4 0.1 4', '12 5']
const INKS = ['text-accent', 'text-danger', 'text-ink', 'text-muted']
const FAINT = { class: 'text-muted opacity-45', 'stroke-width': 1 }

/** `colourless`: in this game a line's colour would be taken for a side's, so only the dashes tell lines apart. */
const { recording, chart, end, colourless } = defineProps<{
  recording: Recording
  chart: Chart
  end: Snapshot
  colourless: boolean
}>()
const lines = computed(() => linesOf(recording, chart))
const scale = computed(() => {
  const [least, most] = rangeOf([0, ...lines.value.flatMap(({ values }) => values)])
  return { least, most: most > least ? most : least + 1 }
})

const named = computed(() => foremost(lines.value, end))
const rest = computed(() => lines.value.filter((line) => !named.value.includes(line)))

function pointsOf({ values }: Line): string {
  const { least, most } = scale.value
  const point = (value: number, index: number, { length }: number[]) =>
    `${(100 * index) / (length - 1)},${(100 * (most - value)) / (most - least)}`
  return thinned(values).map(point).join(' ')
}

/** The names stand in the order in which their lines end. Of two that end level, the one that was higher is first. */
const byEnding = ({ values: one }: Line, { values: other }: Line) =>
  other.at(-1)! - one.at(-1)! || rangeOf(other)[1] - rangeOf(one)[1]

const pens = computed(() => [
  ...named.value
    .map((line, index) => ({
      name: plain(line.who),
      lines: [line],
      pen: {
        class: colourless ? 'text-ink' : INKS[index % INKS.length],
        'stroke-dasharray': DASHES[index % DASHES.length],
        'stroke-width': 2,
      },
    }))
    .sort((a, b) => byEnding(a.lines[0]!, b.lines[0]!)),
  ...(rest.value.length ? [{ name: `${rest.value.length} others`, lines: rest.value, pen: FAINT }] : []),
])
</script>

<template>
  <ChartFrame
    :label="describeChart(chart.title, lines)"
    :least="figure(scale.least)"
    :most="figure(scale.most)"
    class="size-full"
  >
    <g v-for="({ lines: drawn, pen }, index) in pens.toReversed()" :key="index" v-bind="pen" stroke="currentColor">
      <polyline v-for="(line, at) in drawn" :key="at" :points="pointsOf(line)" />
    </g>
    <template #legend>
      <p v-for="({ name, pen }, index) in pens" :key="index" class="flex items-center gap-1">
        <svg viewBox="0 0 20 4" class="w-5 shrink-0" stroke-linecap="round">
          <path d="M1 2h18" v-bind="pen" stroke="currentColor" />
        </svg>
        <bdi class="truncate">{{ name }}</bdi>
      </p>
    </template>
    <template #caption>
      <bdi>{{ chart.title }}</bdi> over {{ counted((lines[0]?.values.length ?? 1) - 1, 'move') }}
    </template>
  </ChartFrame>
</template>
