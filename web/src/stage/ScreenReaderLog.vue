<script setup lang="ts">
import type { Entry } from '@/history/log'
import { plain } from '@/words/sentence'

defineProps<{ entries: Entry[] }>()
</script>

<template>
  <div class="sr-only" aria-live="polite">
    <p v-for="entry in entries" :key="entry.key">{{ plain(entry.sentence) }}</p>
  </div>
</template>
