<script setup lang="ts">
import { useTable } from '@/table/context'
import type { Drawing } from '../model/drawing'
import { contentAt, EMPTY, type Point } from '../model/points'
import GoBoard from '../pieces/GoBoard.vue'
import PointGrid from '../pieces/PointGrid.vue'

/** The true board during the count. While `enabled`, a player can pick any stone. */
const { drawing, enabled } = defineProps<{ drawing: Drawing; enabled: boolean }>()
const emit = defineEmits<{ pick: [point: Point] }>()
const { playing } = useTable()

const isOpen = (point: Point) => enabled && contentAt(drawing.board, point) !== EMPTY
const pick = (point: Point) => isOpen(point) && emit('pick', point)
</script>

<template>
  <GoBoard v-if="playing" :drawing="drawing">
    <PointGrid
      :drawing="drawing"
      label="The true board"
      :is-open="isOpen"
      hover="#c2141f55"
      @pick="pick"
      @mark="pick"
    />
  </GoBoard>
  <GoBoard v-else :drawing="drawing" label="The true board" />
</template>
