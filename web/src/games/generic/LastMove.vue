<script setup lang="ts">
import { computed } from 'vue'
import { useTable } from '@/table/context'
import SentenceText from '@/words/SentenceText.vue'
import { lastMoves } from './model/logLines'

const MOST_LINES = 8

const { entries, snapshot } = useTable()
const moves = computed(() => lastMoves(entries.value, snapshot.value.seats.length))
</script>

<template>
  <div
    role="group"
    aria-label="Last move"
    class="grid min-h-10 content-center text-center text-xs sm:text-sm short:min-h-8 short:text-xs"
  >
    <p v-for="lines in moves" :key="lines[0]!.version">
      <template v-for="({ key, sentence, type }, index) in lines.slice(-MOST_LINES)" :key="key">
        <template v-if="index"> · </template>
        <SentenceText :sentence="sentence" :class="{ 'font-semibold': type === 'announce' }" />
      </template>
    </p>
  </div>
</template>
