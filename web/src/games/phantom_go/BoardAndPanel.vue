<script setup lang="ts">
import { useTable } from '@/table/context'
import PauseNotice from './PauseNotice.vue'
import PlayerTally from './PlayerTally.vue'

const { settled, playing } = useTable()
</script>

<template>
  <div
    class="flex flex-1 items-center justify-center gap-x-5 gap-y-3 pt-1.5 pb-2 max-md:flex-col max-md:justify-start md:p-4"
  >
    <div class="w-full max-w-[max(21rem,var(--window-height)-10.5rem)] min-w-0"><slot name="board" /></div>
    <!-- During the count the panel grows with each dispute, and its buttons must stay where they are. -->
    <div
      class="flex w-full max-w-md shrink-0 flex-col gap-2 max-md:px-2 md:w-64 md:gap-3 xl:w-72"
      :class="{ 'md:self-start': playing && settled.phase === 'counting' }"
    >
      <div class="grid grid-cols-2 gap-2 max-md:order-last md:grid-cols-1 md:gap-3">
        <PlayerTally v-for="seat in [0, 1]" :key="seat" :seat="seat" />
      </div>
      <PauseNotice v-if="settled.status === 'waiting'" />
      <slot v-else />
    </div>
  </div>
</template>
