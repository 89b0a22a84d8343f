<script setup lang="ts">
import type { GameList } from '@/protocol'

defineProps<{ page: GameList | null; number: number }>()
defineEmits<{ newer: []; older: [] }>()
</script>

<template>
  <p v-if="page?.partial" class="mt-2 text-sm text-muted">Some finished games cannot be listed right now.</p>
  <nav v-if="number > 1 || page?.next" aria-label="Pages" class="mt-3 flex items-center justify-center gap-4">
    <button class="button" :aria-disabled="number === 1" @click="$emit('newer')">Newer</button>
    <span class="text-sm text-muted">Page {{ number }}</span>
    <button class="button" :aria-disabled="!page?.next" @click="$emit('older')">Older</button>
  </nav>
</template>
