<script setup lang="ts">
import { computed } from 'vue'
import { useTable } from '@/table/context'
import { areaOf, areasOf, lead, rounded, sameStones } from '../model/count'
import { countTitle } from '../model/countWording'
import { refereesDecision } from '../model/disputes'
import type { Board } from '../model/points'
import { optionsOf, varsOf } from '../model/variables'

const { areas } = defineProps<{ areas: Board; title?: string }>()
const { settled } = useTable()
const vars = computed(() => varsOf(settled.value))
const komi = computed(() => optionsOf(settled.value).komi)
const scoresOf = (owners: Board) => [areaOf(owners, 0), rounded(areaOf(owners, 1) + komi.value)]
const scores = computed(() => scoresOf(areas))

/** The other count on which the game could end, so that nobody meets it first in the result. */
const otherwise = computed(() => {
  const { final_board: board, marks } = vars.value
  const dead = refereesDecision(vars.value)
  if (!board || !marks || settled.value.result || sameStones(dead, marks)) return null
  return lead(scoresOf(areasOf(board, dead)), 'wins')
})
</script>

<template>
  <section
    aria-label="Score"
    aria-live="polite"
    class="rounded-xl bg-[#fbf5e4] px-4 py-2 text-coal shadow-md forced-colors:outline"
  >
    <h2 class="text-xs font-semibold tracking-wide text-[#6d5636] uppercase">{{ title ?? countTitle(vars) }}</h2>
    <p class="font-display text-lg font-bold lining-nums">{{ lead(scores, vars.settlement ? 'wins' : 'would win') }}</p>
    <p class="text-sm">
      Black <b>{{ scores[0] }}</b> · White <b>{{ scores[1] }}</b>
      <span>{{ ` (${areaOf(areas, 1)} ${komi < 0 ? '−' : '+'} ${Math.abs(komi)} komi)` }}</span>
    </p>
    <p v-if="otherwise" class="mt-1 border-t border-[#6d5636]/30 pt-1 text-xs">
      If the referee decides: {{ otherwise }}
    </p>
  </section>
</template>
