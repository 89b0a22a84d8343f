<script setup lang="ts">
import { computed } from 'vue'
import { formatDay } from '@/account/dates'
import type { RatingPoint } from '@/protocol'
import { rangeOf } from '@/result/chartLines'
import { counted } from '@/words/sentence'

/** The scale ends on multiples of this, so that a change of two points does not look like a landslide. */
const STEP = 50

const { history } = defineProps<{ history: RatingPoint[] }>()
const ratings = computed(() => history.map(({ rating }) => rating))
const scale = computed(() => {
  const [least, most] = rangeOf(ratings.value)
  return { least: Math.floor((least - 1) / STEP) * STEP, most: Math.ceil((most + 1) / STEP) * STEP }
})
const points = computed(() => {
  const { least, most } = scale.value
  return ratings.value.map(
    (rating, index, { length }) =>
      `${length > 1 ? (100 * index) / (length - 1) : 50} ${(100 * (most - rating)) / (most - least)}`,
  )
})
const dates = computed(() => [...new Set([history[0]!, history.at(-1)!].map(({ at }) => formatDay(at)))])
const inWords = computed(() => {
  const [first, last, [least, most]] = [ratings.value[0], ratings.value.at(-1), rangeOf(ratings.value)]
  if (history.length === 1) return `Rating after one game: ${last}.`
  return `Rating over ${counted(history.length, 'game')}: from ${first} to ${last}, at least ${least} and at most ${most}.`
})
</script>

<template>
  <div role="img" :aria-label="inWords" class="grid grid-cols-[auto_minmax(0,1fr)] gap-x-1.5 text-xs text-muted">
    <div class="flex flex-col justify-between text-right leading-none tabular-nums">
      <span>{{ scale.most }}</span>
      <span>{{ scale.least }}</span>
    </div>
    <svg
      viewBox="0 0 100 100"
      preserveAspectRatio="none"
      stroke-linecap="round"
      stroke-linejoin="round"
      class="my-1 h-16 w-full overflow-visible fill-none text-accent *:[vector-effect:non-scaling-stroke]"
    >
      <path d="M0 0h100M0 50h100M0 100h100" class="stroke-line" />
      <path :d="`M${points.join('L')}`" stroke="currentColor" stroke-width="2" />
      <path :d="`M${points.at(-1)}h0.01`" stroke="currentColor" stroke-width="7" />
    </svg>
    <p class="col-start-2 flex justify-between">
      <span v-for="date in dates" :key="date" class="only:mx-auto">{{ date }}</span>
    </p>
  </div>
</template>
