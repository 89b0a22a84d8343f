<script setup lang="ts">
import { plain } from '@/words/sentence'
import type { Entry } from './log'

defineProps<{ entries: Entry[] }>()
</script>

<template>
  <div class="sr-only" aria-live="polite">
    <p v-for="entry in entries" :key="entry.key">{{ plain(entry.sentence) }}</p>
  </div>
</template>
