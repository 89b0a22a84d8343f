<script setup lang="ts">
import { computed, shallowRef } from 'vue'
import TimeLeft from '@/table/TimeLeft.vue'
import { useTable } from '@/table/context'
import BoardAndPanel from './BoardAndPanel.vue'
import { areasOf, sameStones, toggled } from './model/count'
import { refereeDrawing } from './model/drawing'
import type { Point } from './model/points'
import { varsOf } from './model/variables'
import ChainPicker from './scoring/ChainPicker.vue'
import DisputeList from './scoring/DisputeList.vue'
import ScoreSheet from './scoring/ScoreSheet.vue'
import SgfButtons from './SgfButtons.vue'

/** The count in a game of edition 1, where each player sends one secret list. */
const { seat } = defineProps<{ seat: number }>()
const { settled, legal, pending, playing, recorded, act } = useTable()
const choice = shallowRef<Point[] | null>(null)

const vars = computed(() => varsOf(settled.value))
const confirmed = computed(() => vars.value[`confirmed.${seat}`])
const dead = computed(() => confirmed.value ?? choice.value ?? vars.value.proposal ?? [])
const drawing = computed(() => {
  const referee = refereeDrawing(settled.value)
  if (vars.value.settlement || !vars.value.proposal) return referee
  return { board: referee.board, dead: dead.value, areas: areasOf(referee.board, dead.value) }
})
const changed = computed(() => !sameStones(dead.value, vars.value.proposal ?? []))
const deadline = computed(() => settled.value.timers.find(({ kind }) => kind === 'round'))

function toggle(point: Point) {
  choice.value = toggled(drawing.value.board, dead.value, point)
}

function confirm() {
  if (legal.value.length) act({ type: 'confirm', dead: dead.value })
}
</script>

<template>
  <BoardAndPanel>
    <template #board>
      <ChainPicker :drawing="drawing" :enabled="legal.length > 0" @pick="toggle" />
    </template>
    <ScoreSheet
      v-if="drawing.areas"
      :areas="drawing.areas"
      :title="changed && !vars.settlement ? 'With your choice' : undefined"
    />
    <DisputeList />
    <template v-if="playing && vars.proposal">
      <template v-if="!confirmed">
        <div class="flex gap-2">
          <button class="button button-gold grow" :aria-busy="pending !== null" @click="confirm">Confirm</button>
          <button class="button" :aria-disabled="!changed" @click="choice = null">Reset</button>
        </div>
        <p class="px-1 text-xs">
          Pick a chain to call it dead or alive. A change counts only if you both make it.
          <span v-if="deadline">In <TimeLeft :timer="deadline" class="font-bold" /> the proposal is sent for you.</span>
        </p>
      </template>
      <p v-else class="px-1 text-sm">
        You have confirmed.
        <span v-if="deadline">Your opponent has <TimeLeft :timer="deadline" class="font-bold" /> left.</span>
      </p>
    </template>
    <SgfButtons v-if="recorded" />
  </BoardAndPanel>
</template>
