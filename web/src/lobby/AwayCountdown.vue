<script setup lang="ts">
import { computed, watch } from 'vue'
import { syncClock } from '@/net/clock'
import type { Summary } from '@/protocol'
import TimeLeft from '@/table/TimeLeft.vue'

const { game, seat } = defineProps<{ game: Summary; seat: number }>()

const countdowns = computed(() =>
  (game.timers ?? []).flatMap((timer) => {
    const isOwn = timer.seat === seat
    if (timer.kind === 'grace' && isOwn) return { words: 'Come back within', timer }
    if (timer.kind === 'clock' && isOwn) return { words: 'Your clock is running:', timer }
    return timer.kind === 'claim' && !isOwn ? { words: 'Your opponent may claim the game in', timer } : []
  }),
)
watch(
  () => countdowns.value[0]?.timer.ends_at,
  (endsAt) => endsAt && syncClock(),
  { immediate: true },
)
</script>

<template>
  <span v-for="{ words, timer } in countdowns" :key="timer.kind" class="block text-sm font-semibold">
    {{ words }} <TimeLeft :timer="timer" />
  </span>
</template>
