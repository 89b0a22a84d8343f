<script setup lang="ts">
import { computed } from 'vue'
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

function pick({ clientX, currentTarget }: MouseEvent) {
  const { left, width } = (currentTarget as Element).getBoundingClientRect()
  const distance = (decision: Decision) => Math.abs(decision.step - (last.value * (clientX - left)) / width)
  const [nearest] = decisions.toSorted((one, other) => distance(one) - distance(other))
  if (nearest) emit('go', nearest)
}
</script>

<template>
  <div role="img" :aria-label="label" class="grid grid-cols-[auto_minmax(0,1fr)] gap-x-1.5 text-xs text-muted">
    <div class="flex flex-col justify-between text-right leading-none tabular-nums">
      <span>{{ isScore ? scale.most : '100%' }}</span>
      <span>{{ isScore ? scale.least : '0%' }}</span>
    </div>
    <svg
      viewBox="0 0 100 100"
      preserveAspectRatio="none"
      stroke-linecap="round"
      stroke-linejoin="round"
      class="my-1 h-20 w-full cursor-pointer overflow-visible fill-none *:[vector-effect:non-scaling-stroke] lg:h-14"
      @click="pick"
    >
      <path d="M0 0h100M0 50h100M0 100h100" class="stroke-line" />
      <polygon :points="[...line(1), ...line(-1).reverse()].join(' ')" class="fill-accent/20" />
      <polyline :points="line(0).join(' ')" class="stroke-accent stroke-2" />
      <path :d="dots.join('')" class="stroke-ink" :stroke-width="dots.length > 30 ? 3 : 5" />
      <path :d="`M${x(step)} 0v100`" class="stroke-muted" stroke-dasharray="2 3" />
    </svg>
    <p class="col-start-2 text-center">{{ title }}</p>
  </div>
</template>
