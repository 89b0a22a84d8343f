<script setup lang="ts">
import { computed } from 'vue'
import { useTable } from '@/table/context'
import { counted } from '@/words/sentence'
import { sameStones } from '../model/count'
import type { Point } from '../model/points'
import { varsOf } from '../model/variables'
import type { Marks } from './marks'

const { seat, shared } = defineProps<{ seat: number; shared: Marks }>()
const { marks, settling, change } = shared
const { settled, legal, pending, act } = useTable()

const vars = computed(() => varsOf(settled.value))
const own = computed(() => vars.value[`confirmed.${seat}`])
const theirs = computed(() => vars.value[`confirmed.${1 - seat}`])
const left = computed(() => vars.value.counter_offers_left?.[seat] ?? 0)
const asked = computed(() => settled.value.active.includes(seat))
/** What Reset goes back to. */
const start = computed(() => theirs.value ?? vars.value.proposal ?? [])
const changed = computed(() => !sameStones(marks.value, start.value))

const advice = computed(() => {
  if (!asked.value) return 'Your count stands until your opponent answers it.'
  if (settling.value) return 'Your opponent has just changed the marks. Have a look first.'
  if (!left.value) return 'You have no counter-offers left.'
  const how = 'Pick a chain to call it dead or alive. You both see the marks.'
  return theirs.value ? `${how} You have ${counted(left.value, 'counter-offer')} left.` : how
})

function confirm(dead: Point[]) {
  if (legal.value.length && !settling.value) act({ type: 'confirm', dead })
}
</script>

<template>
  <div v-if="asked" class="flex gap-2 *:px-3 max-md:order-first">
    <button
      class="button button-gold grow"
      aria-describedby="count-advice"
      :aria-disabled="settling"
      :aria-busy="pending !== null"
      @click="confirm(marks)"
    >
      {{ !theirs ? 'Confirm' : changed ? 'Counter-offer' : 'Accept' }}
    </button>
    <button v-if="own && !changed" class="button" :aria-disabled="settling" @click="confirm(own)">
      {{ left ? 'Repeat my count' : 'Let the referee decide' }}
    </button>
    <button v-else-if="changed" class="button" @click="change(start)">Reset</button>
  </div>
  <p id="count-advice" class="px-1 text-xs">{{ advice }}</p>
</template>
