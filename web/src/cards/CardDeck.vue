<script setup lang="ts">
import { computed } from 'vue'
import { counted } from '@/words/sentence'
import PlayingCard from './PlayingCard.vue'

/** A face-down pile that gets thicker with its count. `stack` is its name in the snapshot. */
const { count } = defineProps<{ stack: string; count: number; label: string }>()
const layers = computed(() => Math.min(count, 1 + Math.ceil(count / 8)))
</script>

<template>
  <div
    :data-stack="stack"
    role="img"
    :aria-label="`${label}: ${counted(count, 'card')}`"
    class="card-shape relative shrink-0"
  >
    <div class="card-shape card-place absolute inset-0" />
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
