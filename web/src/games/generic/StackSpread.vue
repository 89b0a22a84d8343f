<script setup lang="ts">
import { computed } from 'vue'
import BoardSquares from './BoardSquares.vue'
import type { Cell, Spread } from './model/layout'
import { markTexts, spokenName } from './model/pieces'
import { useChoice } from './moves/choice'
import ChoiceMark from './moves/ChoiceMark.vue'
import PieceFace from './pieces/PieceFace.vue'

const MOST_LAYERS = 4
const MANY = 8

/**
 * The pieces are as wide as `--size` says, down to a least width that `--floor` scales.
 * `roomy`: it is the viewer's hand, and each card should be easy to hit.
 */
const { spread, roomy } = defineProps<{ spread: Spread; roomy?: boolean }>()
const { marks } = useChoice()

/** How much of each card's width the next one leaves in sight. */
const step = computed(() => {
  const { layout, cells, fixed, shape } = spread
  if (fixed || layout === 'grid' || shape === 'die') return null
  const hasMarks = cells.some(({ pieces }) => pieces.some((piece) => markTexts(piece).length))
  if (hasMarks && (spread.owner !== null || layout !== 'fan')) return null
  const marked = cells.some(({ key }) => marks.value.has(key))
  if (shape !== 'token' && !marked && !spread.blind && cells.every(({ pieces }) => !pieces.at(-1)?.face)) return 0.1
  if (layout !== 'fan') return null
  // A printed card has its name in the middle, and not in a corner.
  if (shape === 'printed') return 0.82
  return roomy || marked ? 0.7 : shape === 'card' ? 0.27 : 0.6
})

function nameOf({ pieces, at }: Cell): string {
  const top = pieces.at(-1)
  const what = top ? spokenName(top) : 'empty'
  return spread.fixed || !top?.face ? `${spread.label} ${at + 1}, ${what}` : what
}
</script>

<template>
  <div
    role="group"
    :aria-label="`${spread.label}: ${spread.count}`"
    class="flex max-w-full flex-col items-center gap-0.5 sm:gap-1"
  >
    <BoardSquares v-if="spread.board" :spread="spread" :board="spread.board" />
    <div
      v-else
      :data-stack="spread.name"
      class="cells"
      :class="[spread.shape, { fanned: step, gridded: spread.columns, many: spread.cells.length > MANY }]"
      :style="{ '--step': step ?? undefined, '--columns': spread.columns }"
    >
      <div v-for="cell in spread.cells" :key="cell.key" class="slot">
        <div class="cell" :class="[cell.pieces.at(-1)?.shape ?? spread.shape, { 'card-place': !cell.pieces.length }]">
          <PieceFace
            v-for="(piece, layer) in cell.pieces.slice(-MOST_LAYERS)"
            :key="piece.id ?? layer"
            :piece="piece"
            :data-card="piece.id"
            :data-blank="piece.id ? undefined : ''"
            :aria-hidden="piece !== cell.pieces.at(-1) || (!piece.face && !spread.fixed && !markTexts(piece).length)"
            class="absolute! inset-x-0 top-0"
            :style="{ translate: `${-layer * 0.8}px ${-layer * 1.4}px` }"
          />
          <span
            v-if="cell.pieces.length > 1 && spread.cells.length > 1"
            class="absolute -top-2 -right-1 min-w-4 rounded-full bg-chalk px-1 text-center text-xs font-bold text-coal shadow"
          >
            {{ cell.pieces.length }}
          </span>
          <ChoiceMark :target="cell.key" :name="nameOf(cell)" />
        </div>
      </div>
    </div>
    <p v-if="!spread.board" aria-hidden="true" class="text-center text-xs">
      {{ spread.label }} <b v-if="spread.count > 1 && !spread.fixed" class="tabular-nums">{{ spread.count }}</b>
    </p>
  </div>
</template>

<style scoped>
.card {
  --width: max(var(--size) * var(--scale), 2.4rem * var(--floor));
}

.printed {
  --width: max(var(--size) * var(--scale) * 1.1, 3.4rem);
}

.die {
  --width: clamp(1.5rem * var(--floor), var(--size) * var(--scale) * 0.66, var(--size) * 0.74);
}

.token {
  --width: max(var(--size) * var(--scale) * 0.68, 2.1rem * var(--floor));
}

.many:not(.gridded) .die,
.many.die:not(.gridded) {
  --width: 1.75rem;
}

.cells {
  display: flex;
  flex-wrap: wrap;
  justify-content: center;
  gap: calc(var(--width) * 0.11);
  max-width: 100%;
}

.fanned {
  column-gap: 0;
  padding-right: calc(var(--width) * (1 - var(--step)));

  .slot {
    width: calc(var(--width) * var(--step));
  }
}

.gridded {
  display: grid;
  grid-template-columns: repeat(var(--columns), minmax(0, var(--width)));
  gap: 0.25rem;

  .cell {
    max-width: 100%;
  }
}

.cell {
  position: relative;
  width: var(--width);
  aspect-ratio: 5 / 7;
  border-radius: 7% / 5%;
  transition: translate 0.15s;

  &.die {
    aspect-ratio: 1;
    border-radius: 20%;
  }

  &.token {
    aspect-ratio: 1;
    border-radius: 50%;
  }

  &:not(.card-place):has([data-mark]:is(:focus-visible, [aria-pressed])) {
    translate: 0 -0.6rem;
  }

  @media (hover: hover) {
    &:not(.card-place):has([data-mark]:hover:not([aria-pressed])) {
      translate: 0 -0.25rem;
    }
  }
}
</style>
