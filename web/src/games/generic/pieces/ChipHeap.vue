<script setup lang="ts">
import { computed } from 'vue'
import { figure } from '@/words/text'

const COLOURS = ['#ecebe4', '#b52b36', '#2c5aa8', '#24252b', '#5d3d82']

/** The heap grows by a chip with each digit of the amount. `meaning` names it for a screen reader. */
const { chips } = defineProps<{ chips: number; label: string; meaning: string }>()
const layers = computed(() => COLOURS.slice(0, String(Math.trunc(Math.abs(chips))).length))
const amount = computed(() => figure(chips))
</script>

<template>
  <span
    role="img"
    :aria-label="`${meaning}: ${amount}`"
    class="inline-flex max-w-full items-center gap-1 rounded-full bg-black/35 pr-2 text-xs whitespace-nowrap"
  >
    <svg viewBox="0 0 22 22" class="size-5.5 shrink-0 overflow-visible">
      <g
        v-for="(colour, at) in layers"
        :key="at"
        :transform="`translate(11 ${11 + (layers.length - 1) * 1.5 - at * 3})`"
      >
        <ellipse cy="2" rx="10" ry="6.5" :fill="colour" stroke="#00000080" />
        <ellipse rx="10" ry="6.5" :fill="colour" stroke="#00000059" stroke-width="0.6" />
        <ellipse
          rx="7.6"
          ry="4.6"
          fill="none"
          :stroke="at ? '#fff' : '#b52b36'"
          stroke-width="1.8"
          stroke-dasharray="3 3.5"
        />
      </g>
    </svg>
    <bdi v-if="label" class="short-label">{{ label }}</bdi>
    <b class="text-sm text-gold tabular-nums">{{ amount }}</b>
  </span>
</template>
