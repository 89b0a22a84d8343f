<script setup lang="ts">
import { computed } from 'vue'
import { inkOn, markTexts, type Piece } from '../model/pieces'
import { humanize } from '../model/wording'

/** A square has room for a piece's name, one number, and a dot for each mark. Its label says the rest. */
const { piece } = defineProps<{ piece: Piece; round: boolean }>()
const name = computed(() => humanize(piece.face ?? ''))
const number = computed(() =>
  Object.values({ ...piece.state, ...piece.values }).find((each) => typeof each === 'number'),
)
</script>

<template>
  <div role="img" class="@container relative forced-color-adjust-none select-none">
    <div
      class="grid size-full place-content-center border border-chalk/70 text-center leading-none font-bold"
      :class="round ? 'rounded-[40%]' : 'rounded-[6%]'"
      :style="{ backgroundColor: piece.colour, color: inkOn(piece.colour) }"
    >
      <span v-if="number !== undefined" class="text-[42cqw]">{{ number }}</span>
      <span :style="{ fontSize: `${Math.min(30, 150 / (name.length || 1))}cqw` }">{{ name }}</span>
    </div>
    <span class="absolute top-0 right-0 flex gap-px">
      <span v-for="mark in markTexts(piece)" :key="mark" class="size-[20cqw] rounded-full bg-gold ring-1 ring-coal" />
    </span>
  </div>
</template>
