<script setup lang="ts">
import { computed } from 'vue'
import { entriesOf, LOOKS, type Tally } from '../model/gems'
import type { Noble } from '../model/pieces'
import GemStone from './GemStone.vue'
import ShortfallMark from './ShortfallMark.vue'

const SKINS = ['#f0c9a4', '#c68e62', '#8d5a3a', '#e3b184']
/** A crown, a cap and a turban. */
const HATS = ['m-8-5-2-9 6 4 4-6 4 6 6-4-2 9z', 'M-8-4q-7-6 2-9 12-4 17 2 1 4-3 6z', 'M-8-4q-5-9 8-13 13 4 8 13L0-7z']

const { face, noble } = defineProps<{ face: string; noble: Noble; lacking?: Tally }>()
const number = computed(() => Number(face.slice(1)))
const wishes = computed(() => entriesOf(noble.cost))
const cloth = (index: number) => LOOKS[wishes.value.at(index)?.token ?? 'gold']
</script>

<template>
  <span class="block aspect-square overflow-hidden rounded-[10%] shadow-[0_1px_3px_#0009]">
    <svg viewBox="0 0 64 64" aria-hidden="true" class="size-full">
      <path d="M0 0h64v64H0z" fill="#4b2a55" />
      <g transform="translate(41 19)">
        <circle r="17" cy="2" fill="#f0c866" opacity=".2" />
        <path d="M-19 22q0-12 13-13H6q13 1 13 13z" :fill="cloth(0).fill" :stroke="cloth(0).tint" stroke-width=".8" />
        <ellipse cy="1" rx="9" ry="9" fill="#2a1a14" />
        <ellipse cy="9" rx="9.5" ry="3.5" fill="#fbf5e4" />
        <ellipse rx="7" ry="8.5" :fill="SKINS[number % SKINS.length]" />
        <path
          d="M-3 0v.6M3 0v.6M-2 4.5q2 1.2 4 0"
          fill="none"
          stroke="#2a1a14"
          stroke-width="1.1"
          stroke-linecap="round"
        />
        <path :d="HATS[number % HATS.length]" :fill="number % HATS.length ? cloth(-1).tint : '#f0c866'" />
      </g>
      <text x="5" y="19" font-size="19" fill="#fae7a8" class="font-display font-bold lining-nums">
        {{ noble.points }}
      </text>
      <path d="M0 35h64v29H0z" fill="#fbf5e4" />
      <g
        v-for="({ token, count }, index) in wishes"
        :key="token"
        :transform="`translate(${33.5 - 10 * wishes.length + 20 * index} ${lacking ? 36.5 : 41})`"
      >
        <GemStone :token="token" :count="count" width="17" height="17" />
        <ShortfallMark v-if="lacking" :short="lacking[token]" transform="translate(8.5 26) scale(.86)" />
      </g>
    </svg>
  </span>
</template>
