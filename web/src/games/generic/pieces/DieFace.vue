<script setup lang="ts">
import { computed } from 'vue'
import { DIE_PIPS } from '@/words/text'
import { formatValue } from '../model/wording'

/** `covered`: the die is behind a screen. */
const { value } = defineProps<{ value?: unknown; covered?: boolean }>()

const pips = computed(() => (typeof value === 'number' ? DIE_PIPS[value - 1] : undefined))
const text = computed(() => (value == null ? '' : formatValue(value)))
</script>

<template>
  <svg viewBox="0 0 100 100" aria-hidden="true" class="size-full">
    <rect y="4" width="100" height="96" rx="20" :fill="covered ? '#4d1219' : '#c9bfa6'" />
    <rect width="100" height="94" rx="20" :fill="covered ? '#8e2530' : '#fffdf8'" />
    <g v-if="covered" fill="none" stroke="#f0c866" stroke-width="3">
      <rect x="11" y="10" width="78" height="74" rx="12" opacity=".55" />
      <path d="m50 29 16 18-16 18-16-18z" />
    </g>
    <template v-else-if="pips">
      <circle
        v-for="square in pips"
        :key="square"
        :cx="26 + (square % 3) * 24"
        :cy="23 + Math.floor(square / 3) * 24"
        :r="value === 1 ? 13 : 9"
        :fill="value === 1 ? '#c22430' : '#20212b'"
      />
    </template>
    <text
      v-else
      x="50"
      y="48"
      text-anchor="middle"
      dominant-baseline="central"
      font-weight="700"
      fill="#20212b"
      :font-size="Math.min(54, 140 / (text.length || 1))"
    >
      {{ text }}
    </text>
  </svg>
</template>
