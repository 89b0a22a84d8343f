<script setup lang="ts">
import DeadlineBar from '@/slow/DeadlineBar.vue'
import { useConnection } from '@/table/connection'
import SeatClock from './SeatClock.vue'
import { shownClocks } from './shownClocks'

const PLACE =
  'sticky top-0 z-20 flex justify-center gap-1 bg-page pb-1 sm:gap-2 lg:absolute lg:top-2.5 lg:left-1/2 lg:w-[min(38vw,30rem)] lg:-translate-x-1/2 lg:bg-transparent'

// Clocks follow the newest snapshot and not the shown one, because a clock does not wait for cards in flight, or for a
// look back.
const connection = useConnection()
</script>

<template>
  <DeadlineBar
    v-if="connection.latest?.move_seconds"
    :snapshot="connection.latest"
    :move-seconds="connection.latest.move_seconds"
    :class="PLACE"
    class="lg:pointer-events-none lg:*:pointer-events-auto"
  />
  <section v-else-if="connection.latest?.clocks.length" aria-label="Clocks" :class="PLACE">
    <SeatClock v-for="seat in shownClocks(connection.latest)" :key="seat" :snapshot="connection.latest" :seat="seat" />
  </section>
</template>
