<script setup lang="ts">
import { computed } from 'vue'
import type { Seat } from '@/protocol'

const { seat } = defineProps<{ seat: Seat }>()
const COLOURS = ['bg-[#2f4f86]', 'bg-[#962b35]', 'bg-[#7a5410]', 'bg-[#5d3d82]', 'bg-[#14626e]', 'bg-[#8a2f6b]']
const initial = computed(() => /[\p{L}\p{N}\p{So}]/u.exec(seat.user?.name ?? '')?.[0].toUpperCase() ?? '?')
</script>

<template>
  <span
    aria-hidden="true"
    translate="no"
    class="grid size-10 shrink-0 place-items-center rounded-full border-2 border-dashed border-chalk/70 font-display text-lg font-bold text-chalk"
    :class="[seat.user ? COLOURS[seat.seat % COLOURS.length] : 'opacity-50', { grayscale: seat.out }]"
  >
    <svg v-if="seat.bot" viewBox="0 0 24 24" class="size-2/3" fill="none" stroke="currentColor" stroke-width="1.8">
      <rect x="4" y="8" width="16" height="11" rx="3" />
      <path d="M12 8V4M9 12v3M15 12v3M1.5 12v3M22.5 12v3" stroke-linecap="round" />
    </svg>
    <template v-else-if="seat.user">{{ initial }}</template>
  </span>
</template>
