<script setup lang="ts">
import { filled } from '../model/colours'
import { type Piece, printedName } from '../model/pieces'

/** A card in the place of a seat's avatar. The plate says its name. */
defineProps<{ piece: Piece }>()
</script>

<template>
  <span
    aria-hidden="true"
    class="grid shrink-0 place-items-center overflow-hidden rounded-full font-display font-bold forced-color-adjust-none"
    :style="filled(piece.colour)"
  >
    <img v-if="piece.print?.picture" :src="piece.print.picture" alt="" draggable="false" class="size-[88%]" />
    <template v-else>{{ piece.print?.symbol ?? [...printedName(piece)][0] }}</template>
  </span>
</template>
