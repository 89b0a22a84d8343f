<script setup lang="ts">
import { computed } from 'vue'
import { type BoardView, placeOf } from './model/board'
import type { Spread } from './model/layout'
import { spokenName } from './model/pieces'
import { isRecord } from './model/wording'
import { pieceText } from './moves/captions'
import { useChoice } from './moves/choice'
import ChoiceMark from './moves/ChoiceMark.vue'
import PieceFace from './pieces/PieceFace.vue'
import { useScene } from './scene'

const { spread, board } = defineProps<{ spread: Spread; board: BoardView }>()
const { spreads, plaquesAt } = useScene()
const { miss } = useChoice()

function explainMiss(key: string, event: MouseEvent) {
  const isChoice = event.composedPath().some((element) => element instanceof HTMLButtonElement)
  if (!isChoice) miss(pieceText(key, spreads.value))
}

const lastMove = computed(() => plaquesAt(spread.owner, 'last_move')[0])

function endOf(at: number): 'from' | 'to' | undefined {
  const move = lastMove.value?.value
  return isRecord(move) ? (['from', 'to'] as const).find((end) => placeOf(move[end], board) === at) : undefined
}

const squares = computed(() =>
  board.rows.flatMap((squares, row) =>
    squares.map((square, column) => {
      const { key, pieces } = spread.cells[square.at]!
      const [piece] = pieces
      const what = piece ? `${piece.deck ?? ''} ${spokenName(piece)}`.trim() : square.blocked ? 'blocked' : 'empty'
      const end = endOf(square.at)
      const label = `${square.name}, ${what}${end ? `; the last move ${end === 'to' ? 'ended' : 'began'} here` : ''}`
      return { ...square, key, piece, label, end, dark: (row + column) % 2 === 1 }
    }),
  ),
)

/** Along each edge, the part of the squares' names that changes. */
function edge(names: string[]): string[] {
  const letters = names.map((name) => name.replace(/\d/g, ''))
  return new Set(letters).size > 1 ? letters : names.map((name) => name.replace(/\D/g, ''))
}
const files = computed(() => edge(board.rows[0]!.map(({ name }) => name)))
const ranks = computed(() => edge(board.rows.map(([first]) => first!.name)))
</script>

<template>
  <div class="frame forced-color-adjust-none" :style="{ '--columns': files.length }">
    <div aria-hidden="true" translate="no" class="grid auto-rows-fr place-items-center">
      <span v-for="(name, at) in ranks" :key="at">{{ name }}</span>
    </div>
    <div :data-stack="spread.name" class="squares">
      <div
        v-for="{ at, name, blocked, key, piece, label, end, dark } in squares"
        :key="at"
        :data-square="name"
        :data-about="end === 'from' ? `variable:${lastMove?.declaredAs}` : undefined"
        class="square"
        :class="{ dark, blocked, moved: end }"
        @click="explainMiss(key, $event)"
      >
        <PieceFace
          v-if="piece"
          :piece="piece"
          :data-card="piece.id"
          :aria-label="label"
          :title="label"
          class="absolute! inset-x-[7%] top-1/2 -translate-y-1/2"
          :class="{ 'inset-x-[17%]!': piece.shape === 'card' || piece.shape === 'printed' }"
        />
        <span v-else-if="blocked || end" role="img" :aria-label="label" class="absolute inset-0" />
        <ChoiceMark :target="key" :name="label" class="ring-inset" />
      </div>
    </div>
    <div aria-hidden="true" translate="no" class="col-start-2 grid auto-cols-fr grid-flow-col place-items-center">
      <span v-for="(name, at) in files" :key="at">{{ name }}</span>
    </div>
  </div>
</template>

<style scoped>
/* The next squares would cover half of the ring. */
.square > [data-advised] {
  z-index: 1;
}

.frame {
  display: grid;
  grid-template: auto 0.875rem / 0.875rem minmax(0, auto);
  max-width: 100%;
  padding: 0.25rem 0.25rem 0 0;
  border-radius: 0.5rem;
  background: #452a18;
  box-shadow: 0 3px 10px #00000070;
  color: #f7f2e4;
  font-size: 0.625rem;
  line-height: 1;
}

.squares {
  display: grid;
  background: #557f4a;
  grid-template-columns: repeat(var(--columns), minmax(0, max(var(--size) * var(--scale) * 0.72, 1.75rem)));
}

.square {
  position: relative;
  aspect-ratio: 1;
  background: #5f8a52;

  &.dark {
    background: #557f4a;
  }

  &.moved {
    outline: 2px dashed #14151c99;
    outline-offset: -3px;
    background: #b5b45a;
  }

  /* A piece that can be taken leaves no room for a dot. */
  &:has(.target) {
    outline: 3px solid #ff7a1a;
    outline-offset: 0;
    z-index: 1;
    background: #ff7a1a;
  }

  &.blocked {
    background: radial-gradient(circle at 50% 0, #0000 38%, #a5d0ea80 40% 50%, #0000 52%) 0 0 / 33.4% 25% #3479a8;
  }
}
</style>
