<script setup lang="ts">
import { computed } from 'vue'
import back from './back.svg'
import CourtFigure from './CourtFigure.vue'
import { fullName, rankOf, suitOf } from './faces'
import { PIPS } from './pips'

/** A null face draws the back. The card is as wide as its class says. */
const { face } = defineProps<{ face: string | null }>()
const rank = computed(() => (face ? rankOf(face) : ''))
const suit = computed(() => (face ? suitOf(face) : null))
const court = computed(() => ['J', 'Q', 'K'].includes(rank.value))
</script>

<template>
  <div
    role="img"
    :aria-label="face ? fullName(face) : 'face-down card'"
    class="card-shape shrink-0 bg-[#fffdf8] shadow-[0_0_0_1px_#00000026,0_2px_6px_#00000055] forced-color-adjust-none select-none"
  >
    <svg
      v-if="suit"
      viewBox="-100 -140 200 280"
      class="size-full"
      :fill="suit.red ? '#c22430' : '#20212b'"
      aria-hidden="true"
    >
      <rect
        v-if="court"
        x="-57"
        y="-117"
        width="114"
        height="234"
        rx="5"
        fill="#f8efd8"
        stroke="#c9a24f"
        stroke-width="1.5"
      />
      <g v-for="turn in [0, 180]" :key="turn" :transform="`rotate(${turn})`">
        <text
          x="-77"
          y="-100"
          text-anchor="middle"
          font-size="40"
          font-weight="700"
          font-family="'Times New Roman', 'Liberation Serif', serif"
          :textLength="rank === '10' ? 35 : undefined"
          lengthAdjust="spacingAndGlyphs"
        >
          {{ rank }}
        </text>
        <path :d="suit.path" transform="translate(-77 -77) scale(.27)" />
        <template v-if="court">
          <CourtFigure :rank="rank" :red="suit.red" />
          <path :d="suit.path" transform="translate(-42 -99) scale(.22)" />
        </template>
      </g>
      <template v-if="rank === 'A'">
        <circle r="62" fill="none" stroke="#c9a24f" stroke-width="1.5" />
        <circle r="68" fill="none" stroke="#c9a24f" stroke-width="3" stroke-dasharray="0 8.9" stroke-linecap="round" />
        <path :d="suit.path" transform="scale(.85)" />
      </template>
      <path
        v-for="[x, y] in PIPS[rank]"
        :key="`${x} ${y}`"
        :d="suit.path"
        :transform="`translate(${x} ${y}) scale(.42 ${y > 0 ? -0.42 : 0.42})`"
      />
    </svg>
    <img v-else :src="back" alt="" class="size-full" draggable="false" />
  </div>
</template>
