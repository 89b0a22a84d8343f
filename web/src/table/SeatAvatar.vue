<script setup lang="ts">
import { computed } from 'vue'
import type { Seat } from '@/protocol'
import { COLOURS, initialOf } from '@/words/avatars'
import BotIcon from '@/words/BotIcon.vue'

const { seat } = defineProps<{ seat: Seat }>()
const initial = computed(() => initialOf(seat.user?.name ?? ''))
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
