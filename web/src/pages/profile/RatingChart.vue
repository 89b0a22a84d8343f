<script setup lang="ts">
import { computed } from 'vue'
import ChartFrame from '@/controls/ChartFrame.vue'
import type { RatingPoint } from '@/protocol'
import { rangeOf } from '@/result/chartLines'
import { formatDay } from '@/words/dates'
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
  <ChartFrame :label="inWords" v-bind="scale" class="h-22">
    <path :d="`M${points.join('L')}`" class="stroke-accent stroke-2" />
    <path :d="`M${points.at(-1)}h0.01`" class="stroke-accent stroke-7" />
    <template #caption>
      <span class="flex justify-between">
        <span v-for="date in dates" :key="date" class="only:mx-auto">{{ date }}</span>
      </span>
    </template>
  </ChartFrame>
</template>
