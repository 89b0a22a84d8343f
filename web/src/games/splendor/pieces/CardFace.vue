<script setup lang="ts">
import { computed } from 'vue'
import { entriesOf, LOOKS, type Tally } from '../model/gems'
import type { Development } from '../model/pieces'
import GemStone from './GemStone.vue'
import ShortfallMark from './ShortfallMark.vue'

/** Mountains, a ship and a city, each standing on y = 50. */
const SCENES = [
  'M0 50V41l11-13 7 7 12-17 13 18 6-5 12 10 11-5v14z',
  'M0 50v-3q4-3 8 0t8 0l-3-7h16V13h1.5v2q9 8 1 22h-1v3H51l-5 7q5-3 9 0t9 0 8 0v3zM28 18v19H17q2-12 11-19zM35 20q11 7 13 17H35q5-9 0-17z',
  'M0 50V40h6v-6l4-4 4 4v6h6v-7h2q0-8 8-10v-6h2v6q8 2 8 10h2v7h5V29l3.5-7 3.5 7v13h6v-5h12v13H34v-6a3 3 0 0 0-6 0v6z',
]

const { card } = defineProps<{ card: Development; lacking?: Tally }>()
const costs = computed(() => {
  const all = entriesOf(card.cost)
  return all.map((cost, index) => ({
    ...cost,
    x: all.length > 2 && index % 2 ? 37.5 : 3.5,
    y: all.length === 1 ? 62.5 : 52 + 21.5 * (all.length > 2 ? index >> 1 : index),
  }))
})
</script>

<template>
  <span class="block aspect-3/4 overflow-hidden rounded-[8%/6%] shadow-[0_1px_3px_#0009]">
    <svg viewBox="0 0 72 96" aria-hidden="true" class="size-full">
      <path d="M0 0h72v50H0z" :fill="LOOKS[card.bonus].tint" />
      <path :d="SCENES[card.tier - 1]" :fill="LOOKS[card.bonus].edge" opacity=".6" />
      <path d="M0 49.5h72V96H0z" fill="#fbf5e4" />
      <GemStone :token="card.bonus" x="46" y="4" width="22" height="22" />
      <text
        v-if="card.points"
        x="5"
        y="22"
        font-size="24"
        fill="#17140c"
        stroke="#fffdf6"
        stroke-width="3"
        stroke-linejoin="round"
        paint-order="stroke"
        class="font-display font-bold lining-nums"
      >
        {{ card.points }}
      </text>
      <template v-for="{ token, count, x, y } in costs" :key="token">
        <GemStone :token="token" :count="count" :x="x" :y="y" width="19.5" height="19.5" />
        <ShortfallMark v-if="lacking" :short="lacking[token]" :transform="`translate(${x + 25.5} ${y + 14})`" />
      </template>
    </svg>
  </span>
</template>
