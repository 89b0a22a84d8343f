<script setup lang="ts">
import { computed } from 'vue'
import type { Seat } from '@/protocol'
import BotIcon from '@/words/BotIcon.vue'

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
    <BotIcon v-if="seat.bot || (seat.user ?? seat.reserved)?.bot" />
    <template v-else-if="seat.user">{{ initial }}</template>
  </span>
</template>
