<script setup lang="ts">
import { useKey } from '@/table/keys'

defineProps<{ busy: boolean }>()
const emit = defineEmits<{ press: [] }>()
useKey('ArrowLeft', () => emit('press'), { repeats: true })
</script>

<template>
  <button
    class="button size-9 min-h-0 rounded-full border-transparent px-0 text-chalk"
    aria-label="Look back"
    title="Look back (←)"
    aria-keyshortcuts="ArrowLeft"
    :aria-busy="busy"
    @click="emit('press')"
  >
    <span v-if="busy" class="spinner" />
    <svg v-else viewBox="0 0 24 24" class="size-5 fill-none stroke-current stroke-2" aria-hidden="true">
      <path d="M4.5 9A8 8 0 1 1 4.3 14.5M3.5 4v5.5H9M12.2 8v4.5l3 1.8" stroke-linecap="round" stroke-linejoin="round" />
    </svg>
  </button>
</template>
