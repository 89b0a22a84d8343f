<script setup lang="ts">
import { computed } from 'vue'
import PlayingCard from '@/cards/PlayingCard.vue'
import { filled } from '../model/colours'
import { drawnAs } from '../model/marks'
import { isSquare, type Piece, printedName, spokenName } from '../model/pieces'
import { formatValue, humanize } from '../model/wording'
import BoardPiece from './BoardPiece.vue'
import DieFace from './DieFace.vue'
import PieceMarks from './PieceMarks.vue'
import PrintedCard from './PrintedCard.vue'
import SmallCard from './SmallCard.vue'

/** The piece is as wide as its class says, and its lettering grows with it. */
const { piece } = defineProps<{ piece: Piece }>()
const name = computed(() => piece.print?.symbol ?? printedName(piece))
const glow = computed(() => drawnAs(piece.marks, 'glow')[0])
const notes = computed(() =>
  Object.entries(piece.state)
    .filter(([key, value]) => value !== false && value !== null && !(piece.shape === 'die' && key === 'value'))
    .map(([key, value]) => (value === true ? humanize(key) : formatValue(key === 'value' ? value : { [key]: value }))),
)
</script>

<template>
  <div
    role="img"
    :aria-label="spokenName(piece)"
    :title="spokenName(piece)"
    class="@container relative leading-tight forced-color-adjust-none select-none"
    :class="isSquare(piece.shape) ? 'aspect-square' : 'card-shape'"
  >
    <template v-if="piece.shape === 'card'">
      <PlayingCard :face="piece.face" aria-hidden="true" :class="{ '@max-[3.6rem]:hidden': piece.face }" />
      <SmallCard v-if="piece.face" :face="piece.face" class="@min-[3.6rem]:hidden" />
    </template>
    <DieFace
      v-else-if="piece.shape === 'die'"
      :key="String(piece.state.value)"
      :value="piece.state.value"
      :covered="piece.face === null"
      class="tumbling drop-shadow-[0_2px_2px_#00000066]"
    />
    <div
      v-else-if="piece.shape === 'token'"
      class="grid size-full place-content-center rounded-full border-[6cqw] border-dashed border-chalk/85 font-bold shadow-[0_0_0_1px_#00000055,0_2px_3px_#00000066]"
      :style="{ ...filled(piece.colour), fontSize: `${Math.min(46, 115 / Math.min(name.length || 1, 6))}cqw` }"
    >
      <img v-if="piece.print?.picture" :src="piece.print.picture" alt="" draggable="false" class="size-[66cqw]" />
      <template v-else>{{ name.length > 6 ? name.slice(0, 4) + '.' : name }}</template>
    </div>
    <PrintedCard v-else-if="piece.shape === 'printed'" :piece="piece" />
    <BoardPiece v-else :piece="piece" />
    <p
      v-if="notes.length"
      class="absolute -inset-x-[4cqw] -top-[9cqw] truncate rounded-full bg-gold text-center text-[max(15cqw,0.55rem)] font-bold text-coal shadow"
    >
      {{ notes.join(', ') }}
    </p>
    <span
      v-if="glow"
      :data-about="`mark:${glow.name}`"
      class="absolute inset-0 rounded-[inherit] border-b-[9cqw] border-sky-500 bg-sky-400/12"
    />
    <PieceMarks v-if="piece.marks.length" :piece="piece" />
  </div>
</template>

<style scoped>
.tumbling {
  animation: tumble 0.35s ease-out;
}

@keyframes tumble {
  from {
    rotate: -120deg;
  }
}

/* A copy in flight is new to the page, but has not been rolled. */
[data-flying] .tumbling {
  animation: none;
}
</style>
