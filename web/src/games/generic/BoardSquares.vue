<script setup lang="ts">
import { computed } from 'vue'
import type { BoardView } from './model/board'
import type { Spread } from './model/layout'
import { spokenName } from './model/pieces'
import ChoiceMark from './moves/ChoiceMark.vue'
import BoardPiece from './pieces/BoardPiece.vue'

const { spread, board } = defineProps<{ spread: Spread; board: BoardView }>()

const squares = computed(() =>
  board.rows.flat().map((square) => {
    const { key, pieces } = spread.cells[square.at]!
    const [piece] = pieces
    const what = piece ? `${piece.deck ?? ''} ${spokenName(piece)}`.trim() : square.blocked ? 'blocked' : 'empty'
    return { ...square, key, piece, label: `${square.name}, ${what}` }
  }),
)
</script>

<template>
  <div :data-stack="spread.name" class="board" :style="{ '--columns': board.rows[0]!.length }">
    <div
      v-for="{ at, name, blocked, key, piece, label } in squares"
      :key="at"
      :data-square="name"
      class="relative aspect-square rounded-sm"
      :class="{ 'bg-black/25': !blocked }"
    >
      <span v-if="blocked" role="img" :aria-label="label" class="blocked absolute inset-0 rounded-sm" />
      <BoardPiece
        v-else-if="piece"
        :piece="piece"
        :round="board.roundDecks.includes(piece.deck ?? '')"
        :data-card="piece.id"
        :aria-label="label"
        :title="label"
        class="absolute! inset-[4%]"
      />
      <span v-else aria-hidden="true" translate="no" class="absolute bottom-0 left-0.5 text-[0.6rem]">{{ name }}</span>
      <ChoiceMark :target="key" :name="label" class="ring-inset" />
    </div>
  </div>
</template>

<style scoped>
.board {
  display: grid;
  grid-template-columns: repeat(var(--columns), minmax(0, max(var(--size) * var(--scale) * 0.66, 2.4rem)));
  gap: 2px;
}

.blocked {
  background: repeating-linear-gradient(45deg, #2b6f9e 0 4px, #5b9cc7 4px 8px);
  forced-color-adjust: none;
}
</style>
