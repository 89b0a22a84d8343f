<script setup lang="ts">
import { computed } from 'vue'
import { filled } from '../model/colours'
import { type Piece, printedName } from '../model/pieces'

/** A square has room for a picture or a name, and one number. The piece's label says the rest. */
const { piece } = defineProps<{ piece: Piece }>()
const name = computed(() => piece.print?.symbol ?? printedName(piece))
const number = computed(
  () =>
    piece.print?.corner ?? Object.values({ ...piece.state, ...piece.values }).find((each) => typeof each === 'number'),
)
</script>

<template>
  <div
    class="flex size-full flex-col items-center justify-center overflow-hidden text-center leading-none font-bold shadow-[0_2px_2px_#00000080,inset_0_-4cqw_0_#00000038]"
    :class="[
      piece.shape === 'disc' ? 'rounded-[42%]' : 'rounded-[12%]',
      piece.turnedUp ? 'border-[7cqw] border-white' : 'border border-white/50',
    ]"
    :style="filled(piece.colour)"
  >
    <div v-if="piece.print?.picture" class="flex items-center">
      <span translate="no" class="text-[42cqw]">{{ number }}</span>
      <img :src="piece.print.picture" alt="" draggable="false" :class="number ? 'size-[48cqw]' : 'size-[68cqw]'" />
    </div>
    <template v-else-if="piece.face !== null">
      <span translate="no" class="text-[42cqw]">{{ number }}</span>
      <bdi :style="{ fontSize: `${Math.min(number ? 30 : 55, 125 / (name.length || 1))}cqw` }">{{ name }}</bdi>
    </template>
    <span v-else class="size-[30cqw] rotate-45 border-[4cqw] border-current opacity-35" />
  </div>
</template>
