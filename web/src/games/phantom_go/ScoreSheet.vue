<script setup lang="ts">
import { computed } from 'vue'
import { useTable } from '@/table/context'
import { areaOf, lead, rounded } from './count'
import type { Board } from './points'
import { optionsOf, varsOf } from './state'

const { areas } = defineProps<{ title: string; areas: Board }>()
const { settled } = useTable()
const komi = computed(() => optionsOf(settled.value).komi)
const scores = computed(() => [areaOf(areas, 0), rounded(areaOf(areas, 1) + komi.value)])
</script>

<template>
  <section aria-label="Score" aria-live="polite" class="rounded-xl bg-[#fbf5e4] px-4 py-2 text-coal shadow-md">
    <h2 class="text-xs font-semibold tracking-wide text-[#6d5636] uppercase">{{ title }}</h2>
    <p class="font-display text-lg font-bold lining-nums">
      {{ lead(scores, varsOf(settled).settlement ? 'wins' : 'would win') }}
    </p>
    <p class="text-sm">
      Black <b>{{ scores[0] }}</b> · White <b>{{ scores[1] }}</b> ({{ areaOf(areas, 1) }} {{ komi < 0 ? '−' : '+' }}
      {{ Math.abs(komi) }} komi)
    </p>
  </section>
</template>
