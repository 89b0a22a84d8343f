<script setup lang="ts">
import { LOOKS, type Token } from '../model/gems'

/** With a `count` the gem bears that figure. Without one, its facets are drawn. */
defineProps<{ token: Token; count?: number }>()
</script>

<template>
  <svg viewBox="0 0 24 24" aria-hidden="true" class="shrink-0 overflow-visible" stroke-linejoin="round">
    <path :d="LOOKS[token].outline" fill="none" stroke="#fffdf6" stroke-width="2.6" />
    <path :d="LOOKS[token].outline" :fill="LOOKS[token].fill" :stroke="LOOKS[token].edge" />
    <template v-if="count === undefined">
      <path :d="LOOKS[token].outline" :fill="LOOKS[token].tint" opacity=".75" transform="translate(5.4 5) scale(.55)" />
      <path d="m8.5 4.5 1 2.5 2.5 1-2.5 1-1 2.5-1-2.5L5 8l2.5-1z" fill="#fff" />
    </template>
    <text
      v-else
      x="12"
      y="16.6"
      text-anchor="middle"
      font-size="14.5"
      :fill="LOOKS[token].ink"
      class="font-sans font-bold"
    >
      {{ count }}
    </text>
  </svg>
</template>
