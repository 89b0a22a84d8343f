<script setup lang="ts">
import { computed } from 'vue'
import { termsOf } from '@/games/catalogue'
import type { View } from '@/history/recording'
import { useTable } from '@/table/context'
import { nameAt } from '@/words/names'
import { plain, say } from '@/words/sentence'

const { view } = defineProps<{ view: View; busy: boolean }>()
const emit = defineEmits<{ choose: [view: View]; step: [by: number] }>()
const { settled } = useTable()
const chosen = computed({ get: () => view, set: (other) => emit('choose', other) })

/** What the seat is called comes first, since a long name is cut off. */
function labelOf(seat: number): string {
  const { kind, seats } = settled.value
  const role = termsOf(kind).seats?.[seat]
  return plain(role ? say`As ${role} (${nameAt(seats, seat)})` : say`As ${nameAt(seats, seat)}`)
}
</script>

<template>
  <span v-if="busy" class="spinner" />
  <!-- Left and right keep stepping after a view was picked. Up and down still pick. -->
  <select
    v-model="chosen"
    aria-label="View"
    class="field h-9 max-w-44 min-w-0 truncate px-2 text-sm"
    :aria-busy="busy"
    @keydown.left.exact.prevent="emit('step', -1)"
    @keydown.right.exact.prevent="emit('step', 1)"
  >
    <option value="all">Everything</option>
    <option v-for="{ seat } in settled.seats" :key="seat" :value="seat">
      {{ labelOf(seat) }}
    </option>
  </select>
</template>
