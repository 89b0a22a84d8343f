<script setup lang="ts">
import { computed } from 'vue'
import BoardSquares from './BoardSquares.vue'
import type { Cell, Spread } from './model/layout'
import { isSquare, resolved, spokenName } from './model/pieces'
import { useChoice } from './moves/choice'
import ChoiceMark from './moves/ChoiceMark.vue'
import EmptyPlace from './pieces/EmptyPlace.vue'
import PieceFace from './pieces/PieceFace.vue'
import { useScene } from './scene'

const MOST_LAYERS = 4
/** More pieces than this are not counted at a glance. */
const FEW = 5
/** On a phone, a longer hand than this lies in two rows. */
const LONG = 9

/**
 * `roomy`: it is the viewer's hand, and each card should be easy to hit. `small`: it matters less than the rest.
 * `outlined`: its place shows while it is empty.
 */
const {
  spread,
  roomy,
  uncaptioned,
  outlined = true,
} = defineProps<{ spread: Spread; roomy?: boolean; small?: boolean; uncaptioned?: boolean; outlined?: boolean }>()
const { stateOf } = useChoice()
const { rules } = useScene()

const isTouched = computed(() => spread.cells.some(({ key }) => stateOf(key)))
const isAllBacks = computed(() => spread.cells.every(({ pieces }) => !pieces.at(-1)?.face))

/** How much of each card's width the next one leaves in sight. */
const step = computed(() => {
  const { layout, cells, fixed, shape, blind, look, owner } = spread
  if (fixed || layout === 'grid' || isSquare(shape) || look.slots) return null
  const hasLabels = cells.some(({ pieces }) => pieces.some(({ marks }) => marks.some(({ draw }) => draw !== 'glow')))
  if (hasLabels && owner !== null) return null
  if (isAllBacks.value && !isTouched.value && !blind) return cells.length > FEW ? 0.05 : 0.3
  if (layout !== 'fan') return null
  if (roomy && cells.length <= FEW) return null
  // A printed card has its name in the middle, unless its look gives it a corner.
  if (shape === 'printed' && !cells.every(({ pieces }) => pieces.at(-1)?.print?.corner)) return 0.82
  return roomy || isTouched.value || cells.length <= 2 ? 0.7 : 0.5
})

const isUnbroken = computed(() => !spread.columns && (spread.cells.length <= FEW || (step.value ?? 1) < 0.1))
const slots = computed(() => Math.max(0, (spread.look.slots ?? 0) - spread.cells.length))
const empty = computed(() => spread.look.empty && resolved(spread.look.empty, rules.look))
const isUnseen = computed(() => !spread.count && !spread.fixed && !outlined && !isTouched.value)
const isCaptioned = computed(() => spread.captioned && !uncaptioned && !spread.board && (!empty.value || spread.fixed))
const isCounted = computed(() => {
  const isHeap = spread.cells.length === 1 && spread.count > 1 && !empty.value
  return !spread.fixed && (isHeap || (isAllBacks.value && spread.count > FEW))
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
    :data-about="isUnseen ? undefined : `stack:${spread.declaredAs}`"
    class="relative flex max-w-full min-w-0 flex-col items-center gap-0.5"
    :class="{ small, invisible: isUnseen, 'absolute! bottom-0': isUnseen && small }"
  >
    <BoardSquares v-if="spread.board" :spread="spread" :board="spread.board" />
    <div
      v-else
      :data-stack="spread.name"
      class="cells"
      :class="[
        spread.shape,
        {
          fanned: step,
          gridded: spread.columns,
          spent: spread.look.spent,
          slotted: spread.look.slots,
          unbroken: isUnbroken,
          roomy,
          long: roomy && spread.cells.length > LONG,
        },
      ]"
      :style="{
        '--step': step ?? undefined,
        '--columns': spread.columns,
        '--cells': spread.cells.length,
        '--half': Math.ceil(spread.cells.length / 2),
      }"
    >
      <div v-for="cell in spread.cells" :key="cell.key" class="slot">
        <div class="cell" :class="[cell.pieces.at(-1)?.shape ?? spread.shape, stateOf(cell.key)]">
          <EmptyPlace v-if="!cell.pieces.length" :print="empty" />
          <PieceFace
            v-for="(piece, layer) in cell.pieces.slice(-MOST_LAYERS)"
            :key="piece.id ?? layer"
            :piece="piece"
            :data-card="piece.id"
            :data-blank="piece.id ? undefined : ''"
            :aria-hidden="piece !== cell.pieces.at(-1) || (!piece.face && !spread.fixed && !piece.marks.length)"
            class="absolute! inset-x-0 top-0"
            :style="{ translate: `${-layer * 0.8}px ${-layer * 1.4}px` }"
          />
          <b v-if="cell.pieces.length > 1 && spread.cells.length > 1" class="count -top-2">{{ cell.pieces.length }}</b>
          <ChoiceMark :target="cell.key" :name="nameOf(cell)" />
        </div>
      </div>
      <div v-for="slot in slots" :key="slot" class="cell" :class="spread.shape"><EmptyPlace /></div>
      <b v-if="isCounted" aria-hidden="true" class="count -top-1">{{ spread.count }}</b>
    </div>
    <bdi v-if="isCaptioned" aria-hidden="true" class="max-w-28 truncate text-[0.6875rem] leading-tight">{{
      spread.label
    }}</bdi>
  </div>
</template>

<style scoped>
.small {
  --size: 1.9rem;
  --least: 1.6rem;
}

[data-tight] .small,
[data-tight] .broad .fanned.card {
  --size: 1.9rem;
  --least: 1.35rem;
}

/* The caption stands beside a stack that has a row of the middle to itself. */
[data-tight] .middle .small {
  flex-direction: row;
  column-gap: 0.375rem;

  > bdi {
    flex-shrink: 0;
  }
}

[data-terse] .middle .small > bdi {
  display: none;
}

.card {
  --width: max(var(--size) * var(--scale), var(--least));
}

.printed {
  --width: max(var(--size) * var(--scale), var(--least) * 1.2);
}

.die,
.token,
.tile,
.disc {
  --width: max(var(--size) * var(--scale) * 0.62, var(--least) * 0.85);
}

.cells {
  position: relative;
  display: flex;
  flex-wrap: wrap;
  justify-content: center;
  gap: calc(var(--width) * 0.07);
  max-width: 100%;
}

.unbroken {
  flex-wrap: nowrap;

  &.fanned .slot {
    flex-shrink: 0;
  }

  &:not(.fanned) :is(.slot, .cell) {
    min-width: 0;
    max-width: 100%;
  }
}

/* Cards in outlined slots stay in one row, and shrink if they must. */
.slotted {
  display: grid;
  grid-auto-columns: minmax(1.75rem, var(--width));
  grid-auto-flow: column;
  gap: 0.125rem;

  .cell {
    width: auto;
  }
}

.fanned {
  column-gap: 0;
  padding-right: calc(var(--width) * (1 - var(--step)));

  .slot {
    width: calc(var(--width) * var(--step));
  }
}

[data-form='narrow']:not([data-cramped]) .fanned.long {
  max-width: min(100%, var(--width) * (var(--step) * (var(--half) - 0.5) + 1));
}

/* A hand that is one row closes up until it fits, as long as a finger can still hit each card. */
.fanned.roomy:not(.long, .unbroken),
:is([data-cramped], [data-form='wide']) .fanned.roomy:not(.unbroken) {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(1.375rem, 1fr));
  width: calc(var(--width) * (var(--step) * var(--cells) + 0.5));
  padding-right: calc(var(--width) * 0.5);

  .slot {
    width: auto;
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

.spent .cell {
  opacity: 0.45;
  filter: grayscale(1);

  &::after {
    content: '';
    position: absolute;
    inset: 0;
    background: linear-gradient(to top left, #0000 46%, #14151c 47% 53%, #0000 54%);
  }
}

.count {
  position: absolute;
  right: -0.25rem;
  min-width: 1.125rem;
  padding-inline: 0.25rem;
  border-radius: 1rem;
  background: var(--color-chalk);
  box-shadow: 0 1px 2px #00000080;
  color: var(--color-coal);
  font-size: 0.75rem;
  line-height: 1.125rem;
  text-align: center;
}

.cell {
  position: relative;
  width: var(--width);
  aspect-ratio: 5 / 7;
  border-radius: 7% / 5%;
  transition: translate 0.15s;

  &:is(.die, .tile) {
    aspect-ratio: 1;
    border-radius: 20%;
  }

  &:is(.token, .disc) {
    aspect-ratio: 1;
    border-radius: 50%;
  }

  &.barred {
    filter: brightness(0.68);
  }

  &:is(.picked, .previewed) {
    translate: 0 -0.5rem;
  }

  @media (hover: hover) {
    &.open:hover {
      translate: 0 -0.2rem;
    }
  }
}
</style>
