<script setup lang="ts">
import { computed } from 'vue'
import { useTable } from '@/table/context'
import BoardAndPanel from './BoardAndPanel.vue'
import { toggled } from './count'
import CountAnswer from './CountAnswer.vue'
import CountDeadline from './CountDeadline.vue'
import DisputeList from './DisputeList.vue'
import GoBoard from './GoBoard.vue'
import { useMarks } from './marks'
import PointGrid from './PointGrid.vue'
import { contentAt, EMPTY, type Point } from './points'
import ScoreSheet from './ScoreSheet.vue'
import SgfButtons from './SgfButtons.vue'
import { refereeDrawing } from './state'

const { seat } = defineProps<{ seat: number }>()
const { settled, playing, recorded } = useTable()
const shared = useMarks(seat)
const { marks, canChange, change } = shared
const drawing = computed(() => refereeDrawing(settled.value))

const isOpen = (point: Point) => canChange.value && contentAt(drawing.value.board, point) !== EMPTY
const toggle = (point: Point) => change(toggled(drawing.value.board, marks.value, point))
</script>

<template>
  <BoardAndPanel>
    <template #board>
      <GoBoard v-if="playing" :drawing="drawing">
        <PointGrid
          :drawing="drawing"
          label="The true board"
          :is-open="isOpen"
          hover="#c2141f55"
          @pick="toggle"
          @mark="toggle"
        />
      </GoBoard>
      <GoBoard v-else :drawing="drawing" label="The true board" />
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
