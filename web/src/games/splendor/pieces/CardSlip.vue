<script setup lang="ts">
import { entriesOf, LOOKS, type Tally } from '../model/gems'
import type { Development } from '../model/pieces'
import GemStone from './GemStone.vue'
import ShortfallMark from './ShortfallMark.vue'

/** A reserved card, lying on its side. */
defineProps<{ card: Development; lacking?: Tally }>()
</script>

<template>
  <span class="block overflow-hidden rounded-md bg-[#fbf5e4] shadow-[0_1px_3px_#0009] forced-color-adjust-none">
    <svg viewBox="0 0 92 34" aria-hidden="true" class="size-full" preserveAspectRatio="xMinYMid">
      <path d="M0-20h21v74H0z" :fill="LOOKS[card.bonus].tint" />
      <GemStone :token="card.bonus" x="3.5" :y="card.points ? 17.5 : 10" width="14" height="14" />
      <text
        v-if="card.points"
        x="10.5"
        y="14"
        text-anchor="middle"
        font-size="16"
        fill="#17140c"
        class="font-display font-bold lining-nums"
      >
        {{ card.points }}
      </text>
      <g
        v-for="({ token, count }, index) in entriesOf(card.cost)"
        :key="token"
        :transform="`translate(${23 + 17.2 * index} ${lacking ? 3 : 9})`"
      >
        <GemStone :token="token" :count="count" width="16" height="16" />
        <ShortfallMark v-if="lacking" :short="lacking[token]" transform="translate(8 28)" />
      </g>
    </svg>
  </span>
</template>
