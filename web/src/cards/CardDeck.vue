<script setup lang="ts">
import { computed } from 'vue'
import type { Card } from '@/protocol'
import { counted } from '@/words/sentence'
import { fullName } from './faces'
import PlayingCard from './PlayingCard.vue'

/**
 * A face-down pile that gets thicker with its count. `stack` is its name in the snapshot.
 * Those of its cards that are `peeking` stick out to the left, the lowest furthest, by at most one card's width.
 */
const { count, peeking = [] } = defineProps<{ stack: string; count: number; label: string; peeking?: Card[] }>()
const layers = computed(() => Math.min(count - peeking.length, 1 + Math.ceil(count / 8)))
const showing = computed(() => peeking.map(({ face }) => (face ? `, showing the ${fullName(face)}` : '')).join(''))
const offset = (index: number) => (index - peeking.length) * Math.min(26, 100 / peeking.length)
</script>

<template>
  <div
    :data-stack="stack"
    role="img"
    :aria-label="`${label}: ${counted(count, 'card')}${showing}`"
    class="card-shape relative shrink-0"
  >
    <div class="card-shape card-place absolute inset-0" />
    <PlayingCard
      v-for="(card, index) in peeking"
      :key="card.id"
      :face="card.face"
      :data-card="card.id"
      aria-hidden="true"
      class="absolute inset-0"
      :style="{ translate: `calc(${offset(index)}% - ${layers * 0.8}px)` }"
    />
    <PlayingCard
      v-for="layer in layers"
      :key="layer"
      :face="null"
      data-blank
      aria-hidden="true"
      class="absolute inset-0"
      :class="{ 'shadow-[0_0_0_1px_#00000038]!': layer > 1 }"
      :style="{ translate: `${(1 - layer) * 0.8}px ${(1 - layer) * 1.4}px` }"
    />
  </div>
</template>
