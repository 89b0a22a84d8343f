<script setup lang="ts">
import { useTable } from '@/table/context'
import GoBoard from './GoBoard.vue'
import PointGrid from './PointGrid.vue'
import { contentAt, EMPTY, type Point } from './points'
import type { Drawing } from './state'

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
