<script setup lang="ts">
import { computed } from 'vue'
import { useTable } from '@/table/context'
import BoardAndPanel from './BoardAndPanel.vue'
import { toggled } from './model/count'
import { refereeDrawing } from './model/drawing'
import type { Point } from './model/points'
import ChainPicker from './scoring/ChainPicker.vue'
import CountAnswer from './scoring/CountAnswer.vue'
import CountDeadline from './scoring/CountDeadline.vue'
import DisputeList from './scoring/DisputeList.vue'
import { useMarks } from './scoring/marks'
import ScoreSheet from './scoring/ScoreSheet.vue'
import SgfButtons from './SgfButtons.vue'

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
