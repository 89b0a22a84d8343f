<script setup lang="ts">
import { computed } from 'vue'
import { useTable } from '@/table/context'
import { nameAt } from '@/words/names'
import { plain, say } from '@/words/sentence'
import type { View } from './address'

const { view } = defineProps<{ view: View; busy: boolean }>()
const emit = defineEmits<{ choose: [view: View]; step: [by: number] }>()
const { settled } = useTable()
const chosen = computed({ get: () => view, set: (other) => emit('choose', other) })
</script>

<template>
  <span v-if="busy" class="spinner" />
  <!-- Left and right keep stepping after a view was picked. Up and down still pick. -->
  <select
    v-model="chosen"
    aria-label="View"
    class="field h-9 w-32 min-w-0 truncate px-2 text-sm"
    :aria-busy="busy"
    @keydown.left.exact.prevent="emit('step', -1)"
    @keydown.right.exact.prevent="emit('step', 1)"
  >
    <option value="all">Everything</option>
    <option v-for="{ seat } in settled.seats" :key="seat" :value="seat">
      {{ plain(say`As ${nameAt(settled.seats, seat)}`) }}
    </option>
  </select>
</template>
