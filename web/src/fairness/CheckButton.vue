<script setup lang="ts">
import { ref } from 'vue'
import { onDemand } from '@/app/onDemand'

const ShuffleCheck = onDemand('The check', () => import('./ShuffleCheck.vue'))

defineProps<{ gameId: string }>()
const open = ref(false)
</script>

<template>
  <button class="mt-2 -mb-3 min-h-8 px-3 text-sm text-muted underline hover:text-ink" @click="open = true">
    Check the shuffle
  </button>
  <ShuffleCheck v-if="open" :game-id="gameId" @close="open = false" />
</template>
