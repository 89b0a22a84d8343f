<script setup lang="ts">
import { computed } from 'vue'
import TimeLeft from './TimeLeft.vue'
import { nameAt } from '@/words/names'
import PlayerName from '@/words/PlayerName.vue'
import { useTable } from './context'
import { presenceOf } from './presence'
import SeatAvatar from './SeatAvatar.vue'

/** `compact`: on a phone, the plate does without its avatar. */
const { seat } = defineProps<{ seat: number; compact?: boolean }>()
const { snapshot, recorded } = useTable()

const sitter = computed(() => snapshot.value.seats[seat])
const active = computed(() => snapshot.value.active.includes(seat))
const grace = computed(() => snapshot.value.timers.find((timer) => timer.kind === 'grace' && timer.seat === seat))
const presence = computed(() => presenceOf(snapshot.value, seat, recorded))
</script>

<template>
  <div
    v-if="sitter"
    :data-seat="seat"
    class="flex min-w-0 items-center gap-2.5 rounded-full bg-black/25 py-1.5 pr-4 pl-1.5 ring-2 transition-shadow short:px-3 short:py-1 short:text-sm"
    :class="[active ? 'ring-gold forced-colors:outline-2' : 'ring-transparent', { 'max-sm:px-3 max-sm:py-1': compact }]"
  >
    <slot name="avatar"><SeatAvatar :seat="sitter" class="short:hidden" :class="{ 'max-sm:hidden': compact }" /></slot>
    <div class="min-w-0 leading-tight">
      <PlayerName :who="nameAt(snapshot.seats, seat)" cut :class="{ '*:line-through': sitter.out }" />
      <p class="text-xs" :class="{ 'font-semibold text-gold': !presence.here }">
        <span
          class="mr-1 inline-block size-2 rounded-full"
          :class="presence.here ? 'bg-emerald-300' : 'border border-current'"
        />
        {{ presence.text }}
        <template v-if="grace">· <TimeLeft :timer="grace" /></template>
        <template v-else-if="active && !sitter.resigned">· to play</template>
      </p>
    </div>
    <slot />
  </div>
</template>
