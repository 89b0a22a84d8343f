<script setup lang="ts">
import { computed } from 'vue'
import ChartFrame from '@/controls/ChartFrame.vue'
import { type Decision, estimateInWords, estimateOf } from './review'

/** `step` is the replay's. The decisions lie along the chart as along the replay, and fill the share that is `progress`. */
const { decisions, step, progress } = defineProps<{ decisions: Decision[]; step: number; progress: number }>()
const emit = defineEmits<{ go: [decision: Decision] }>()

const points = computed(() =>
  decisions.flatMap((decision) => {
    const estimate = estimateOf(decision)
    return estimate ? { decision, margin: 0, ...estimate } : []
  }),
)
const isScore = computed(() => decisions.some(({ move }) => move.score))
const scale = computed(() => {
  if (!isScore.value) return { least: 0, most: 1 }
  const values = points.value.map(({ value }) => value)
  return { least: Math.floor(Math.min(0, ...values)), most: Math.ceil(Math.max(1, ...values) / 5) * 5 }
})
const title = computed(() => (isScore.value ? 'Estimated final score' : 'Estimated chance to win'))
const label = computed(() => {
  const [first, final] = [points.value[0], points.value.at(-1)].map((each) => each && estimateInWords(each.decision))
  return first ? `${title.value}: ${first} at the first decision, and ${final} at the last` : title.value
})

const last = computed(() => Math.max(1, decisions.at(-1)?.step ?? 0) / progress)
const x = (at: number) => Math.min(100, (100 * at) / last.value)
function y(value: number): number {
  const { least, most } = scale.value
  return Math.max(0, Math.min(100, (100 * (most - value)) / (most - least)))
}
/** The line through the estimates, moved by so many margins. */
const line = (by: number) => points.value.map((each) => `${x(each.decision.step)},${y(each.value + by * each.margin)}`)
const dots = computed(() =>
  points.value.flatMap(({ decision, value }) => (decision.instead ? `M${x(decision.step)} ${y(value)}h0` : [])),
)

function pick(share: number) {
  const distance = (decision: Decision) => Math.abs(decision.step - last.value * share)
  const [nearest] = decisions.toSorted((one, other) => distance(one) - distance(other))
  if (nearest) emit('go', nearest)
}
</script>

<template>
  <ChartFrame
    :label="label"
    :least="isScore ? scale.least : '0%'"
    :most="isScore ? scale.most : '100%'"
    class="box-content h-26 lg:h-20 [&_svg]:cursor-pointer"
    @pick="pick"
  >
    <polygon :points="[...line(1), ...line(-1).reverse()].join(' ')" class="fill-accent/20" />
    <polyline :points="line(0).join(' ')" class="stroke-accent stroke-2" />
    <path :d="dots.join('')" class="stroke-ink" :stroke-width="dots.length > 30 ? 3 : 5" />
    <path :d="`M${x(step)} 0v100`" class="stroke-muted" stroke-dasharray="2 3" />
    <template #caption>{{ title }}</template>
  </ChartFrame>
</template>
