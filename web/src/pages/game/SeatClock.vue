<script setup lang="ts">
import { computed } from 'vue'
import { useTicking } from '@/controls/ticking'
import { secondsUntil } from '@/net/clock'
import type { Snapshot } from '@/protocol'
import { nameAt } from '@/words/names'
import PlayerName from '@/words/PlayerName.vue'
import { plain, say } from '@/words/sentence'
import { clockOf, formatClock } from '@/words/time'

const { snapshot, seat } = defineProps<{ snapshot: Snapshot; seat: number }>()
const TENTHS_BELOW = 10

const initial = clockOf(snapshot.options)?.initial ?? 0
const lowBelow = Math.min(30, initial / 3)
const timer = computed(() => snapshot.timers.find((each) => each.kind === 'clock' && each.seat === seat))
const left = useTicking(
  () => (timer.value ? secondsUntil(timer.value.ends_at, timer.value.seconds) : (snapshot.clocks[seat] ?? 0)),
  100,
)
const low = computed(() => left.value < lowBelow)
const mine = computed(() => snapshot.you.seat === seat)
const colours = computed(() => {
  if (timer.value)
    return `border-transparent forced-colors:border-4 ${low.value ? 'bg-[#a81f28] text-white' : 'bg-gold text-coal'}`
  return `border-line bg-panel ${low.value ? 'text-danger' : 'text-muted'}`
})
const who = computed(() => nameAt(snapshot.seats, seat))
const text = computed(() =>
  left.value < TENTHS_BELOW ? `0:0${(Math.floor(left.value * 10) / 10).toFixed(1)}` : formatClock(left.value),
)
</script>

<template>
  <div
    class="relative flex max-w-56 min-w-0 flex-1 items-center justify-center gap-x-2 overflow-hidden rounded-lg border px-1.5 sm:px-3"
    :class="[colours, snapshot.seats.length > 2 ? 'h-10 flex-col pb-0.5 short:h-9 short:flex-row short:pb-0' : 'h-9']"
  >
    <span class="flex max-w-full min-w-0 grow items-center overflow-hidden text-xs sm:text-sm/4" aria-hidden="true">
      <b v-if="mine">You</b>
      <PlayerName v-else :who="who" cut />
    </span>
    <span
      role="timer"
      :aria-label="mine ? 'Your clock' : plain(say`${who}’s clock`)"
      class="shrink-0 leading-none font-bold tabular-nums sm:text-lg/none"
    >
      <span v-if="low && timer" class="motion-safe:animate-pulse" aria-hidden="true">! </span
      ><span translate="no">{{ text }}</span>
    </span>
    <span
      class="absolute inset-x-0 bottom-0 h-[3px] origin-left bg-current opacity-50"
      :style="{ scale: `${Math.min(1, left / initial)} 1` }"
    />
    <span v-if="mine" role="alert" class="sr-only">{{
      low && !snapshot.result ? 'Your time is running low.' : ''
    }}</span>
  </div>
</template>
