<script setup lang="ts">
import BulbIcon from '@/table/BulbIcon.vue'
import { useKey } from '@/table/keys'

defineProps<{ busy: boolean; shown: boolean; waiting: boolean }>()
const emit = defineEmits<{ press: [] }>()
useKey('h', () => emit('press'))
</script>

<template>
  <button
    class="button size-9 min-h-0 flex-col gap-0 border-transparent px-0 text-[0.6875rem]/3"
    :class="shown ? 'text-advice' : 'text-chalk'"
    title="Show what the bot would play (H)"
    aria-keyshortcuts="H"
    :aria-pressed="shown"
    :aria-busy="busy"
    :aria-disabled="waiting"
    @click="emit('press')"
  >
    <span v-if="busy" class="spinner my-0.5" />
    <BulbIcon v-else class="size-5" />
    Hint
  </button>
</template>
