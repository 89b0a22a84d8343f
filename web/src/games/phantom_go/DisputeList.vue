<script setup lang="ts">
import { computed } from 'vue'
import { useTable } from '@/table/context'
import { colour, contentAt, pointName, STONES } from './points'
import { varsOf } from './state'
import { stonesOf } from './words'

const { settled } = useTable()
const lines = computed(() => {
  const { settlement, final_board: board } = varsOf(settled.value)
  if (!settlement || !board) return []
  if (!settlement.disputes.length) return ['Both players agreed on every chain.']
  return settlement.disputes.map(({ stones, called_dead_by: caller, dead }) => {
    const first = stones[0]!
    const chain = `${stonesOf(stones.length, STONES.indexOf(contentAt(board, first)!))} at ${pointName(first, board.length)}`
    return `△ ${chain}: ${colour(caller)} said dead, ${colour(1 - caller)} alive. Counted ${dead ? 'dead' : 'alive'}, as the referee proposed.`
  })
})
</script>

<template>
  <ul v-if="lines.length" aria-label="Disputes" class="space-y-1 px-1 text-sm">
    <li v-for="line in lines" :key="line">{{ line }}</li>
  </ul>
</template>
