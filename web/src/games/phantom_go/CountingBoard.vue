<script setup lang="ts">
import { computed } from 'vue'
import { useTable } from '@/table/context'
import BoardAndPanel from './BoardAndPanel.vue'
import ChainPicker from './ChainPicker.vue'
import { toggled } from './count'
import CountAnswer from './CountAnswer.vue'
import CountDeadline from './CountDeadline.vue'
import DisputeList from './DisputeList.vue'
import { useMarks } from './marks'
import type { Point } from './points'
import ScoreSheet from './ScoreSheet.vue'
import SgfButtons from './SgfButtons.vue'
import { refereeDrawing } from './state'

const { seat } = defineProps<{ seat: number }>()
const { settled, playing, recorded } = useTable()
const shared = useMarks(seat)
const { marks, canChange, change } = shared
const drawing = computed(() => refereeDrawing(settled.value))

const toggle = (point: Point) => change(toggled(drawing.value.board, marks.value, point))
</script>

<template>
  <BoardAndPanel>
    <template #board>
      <ChainPicker :drawing="drawing" :enabled="canChange" @pick="toggle" />
    </template>
    <template v-if="drawing.areas">
      <ScoreSheet :areas="drawing.areas" />
      <CountAnswer v-if="playing" :seat="seat" :shared="shared" />
      <CountDeadline />
      <DisputeList />
    </template>
    <SgfButtons v-if="recorded" />
  </BoardAndPanel>
</template>
