<script setup lang="ts">
import { LOOKS, type Token } from '../model/gems'
import GemStone from './GemStone.vue'

/** A `bare` chip leaves room for a figure to be laid over it. */
defineProps<{ token: Token; bare?: boolean }>()
</script>

<template>
  <span class="block aspect-square rounded-full shadow-[0_1px_2px_#0008]">
    <svg viewBox="0 0 48 48" aria-hidden="true" class="size-full">
      <circle
        cx="24"
        cy="24"
        r="23.2"
        :fill="LOOKS[token].fill"
        :stroke="bare ? '#fffdf6' : LOOKS[token].edge"
        :stroke-width="bare ? 2.5 : 1.6"
      />
      <template v-if="!bare">
        <circle
          cx="24"
          cy="24"
          r="20"
          fill="none"
          :stroke="LOOKS[token].tint"
          stroke-width="4.5"
          pathLength="16"
          stroke-dasharray=".7 1.3"
        />
        <circle cx="24" cy="24" r="16" fill="#fbf5e4" :stroke="LOOKS[token].edge" stroke-width=".8" />
        <GemStone :token="token" x="13" y="13.5" width="22" height="22" />
      </template>
    </svg>
  </span>
</template>
