<script setup lang="ts">
import { computed } from 'vue'
import { DIE_PIPS, DIE_SIGNS, withDiceSpelt } from './text'

const { sign } = defineProps<{ sign: string }>()
const pips = computed(() => DIE_PIPS[DIE_SIGNS.indexOf(sign)])
</script>

<template>
  <span class="relative">
    <svg viewBox="0 0 20 20" aria-hidden="true" class="inline size-[1.25em] align-[-0.27em] forced-color-adjust-none">
      <rect x="0.5" y="0.5" width="19" height="19" rx="4" fill="#fffdf8" stroke="#0006" />
      <circle
        v-for="pip in pips"
        :key="pip"
        :cx="5.2 + 4.8 * (pip % 3)"
        :cy="5.2 + 4.8 * Math.floor(pip / 3)"
        r="2"
        fill="#20212b"
      />
    </svg>
    <span class="sr-only">{{ withDiceSpelt(sign) }}</span>
  </span>
</template>
