<script setup lang="ts">
import { computed } from 'vue'
import { useTable } from '@/table/context'
import { refereeDrawing, seatDrawing } from './model/drawing'
import { colour } from './model/points'
import PauseNotice from './PauseNotice.vue'
import GoBoard from './pieces/GoBoard.vue'
import PlayerTally from './PlayerTally.vue'
import RefereeWords from './RefereeWords.vue'
import CountDeadline from './scoring/CountDeadline.vue'
import DisputeList from './scoring/DisputeList.vue'
import ScoreSheet from './scoring/ScoreSheet.vue'
import SgfButtons from './SgfButtons.vue'

const { settled, recorded } = useTable()
const referee = computed(() => refereeDrawing(settled.value))
</script>

<template>
  <div
    class="grid flex-1 grid-cols-2 content-start gap-x-2 gap-y-3 p-1.5 md:grid-cols-[1fr_1.35fr_1fr] md:gap-x-4 md:p-4"
  >
    <div
      class="col-span-2 mx-auto w-full max-w-[max(21rem,var(--window-height)-21rem)] min-w-0 space-y-3 md:col-span-1"
    >
      <h2 class="mb-1 text-center font-display text-lg font-bold max-md:sr-only">The referee’s board</h2>
      <GoBoard :drawing="referee" label="The referee’s board" class="mb-4" />
      <PauseNotice v-if="settled.status === 'waiting'" />
      <ScoreSheet v-else-if="referee.areas" :areas="referee.areas" />
      <RefereeWords v-else />
    </div>
    <div v-for="seat in [0, 1]" :key="seat" class="min-w-0 md:pt-10" :class="{ 'md:order-first': seat === 0 }">
      <h2 class="mb-1 text-center font-display font-bold md:text-lg">{{ colour(seat) }}’s board</h2>
      <GoBoard :drawing="seatDrawing(settled, seat)" :label="`${colour(seat)}’s board`" class="mb-4" />
      <PlayerTally :seat="seat" />
    </div>
    <div
      v-if="recorded || referee.areas"
      class="col-span-full flex flex-wrap items-start justify-center gap-2 md:flex-nowrap md:justify-between"
    >
      <DisputeList class="self-center" />
      <SgfButtons v-if="recorded" class="md:ml-auto" />
      <CountDeadline v-else class="md:ml-auto" />
    </div>
  </div>
</template>
