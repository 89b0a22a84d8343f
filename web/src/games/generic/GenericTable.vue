<script setup lang="ts">
import { type ComponentPublicInstance, computed, useTemplateRef } from 'vue'
import type { Rules } from '@/protocol'
import { useTable } from '@/table/context'
import { useFitToBox } from './fitToBox'
import { useGreatestHeight } from './greatestHeight'
import { showLongHands } from './model/layout'
import { sidesOf } from './model/seating'
import ActionBar from './moves/ActionBar.vue'
import { createChoice, provideChoice } from './moves/choice'
import PointerLines from './PointerLines.vue'
import RoundRecap from './RoundRecap.vue'
import { createScene, provideScene } from './scene'
import TableMiddle from './TableMiddle.vue'
import TableSeat from './TableSeat.vue'

const { rules } = defineProps<{ rules: Rules }>()
const table = useTable()
const { playing, entries } = table
const choice = createChoice(rules, table)
provideChoice(choice)
const scene = createScene(rules, choice.shown)
provideScene(scene)
const { snapshot, spreads } = scene
const own = useTemplateRef<ComponentPublicInstance>('own')
const { form, overflows, pinned } = useFitToBox(
  useTemplateRef('box'),
  useTemplateRef('felt'),
  () => own.value?.$el,
  () => [snapshot.value, entries.value],
)
const barHeight = useGreatestHeight(useTemplateRef('bar'))

const hasBoard = computed(() => spreads.value.some(({ board, owner }) => board && owner === null))
const longHands = computed<boolean>((were) => {
  const own = snapshot.value.you.seat ?? 0
  return showLongHands(
    spreads.value.filter(({ owner, place }) => place === 'held' && owner !== null && owner !== own),
    were,
  )
})
/** Whether other seats show cards that have to be read, and so need more room than a compact seat has. */
const broad = computed(() => {
  const held = scene.spreadsAt(0, 'held', 'side')
  return longHands.value || held.length > 1 || held.some(({ open, shape }) => open || shape === 'die')
})
const layout = computed(() => {
  if (form.value === 'low') return 'low'
  if (form.value === 'wide') return hasBoard.value ? 'beside' : 'round'
  return broad.value || hasBoard.value ? 'stacked' : 'round'
})
const sides = computed(() => {
  const { seats, you } = snapshot.value
  return sidesOf(seats.length, you.seat, layout.value === 'beside' ? 'low' : form.value)
})
const compact = computed(() => !broad.value && form.value !== 'wide' && snapshot.value.seats.length > 2)
const mood = computed(() =>
  snapshot.value.result ? undefined : rules.look?.phases?.[snapshot.value.phase ?? '']?.mood,
)
</script>

<template>
  <div ref="box" class="generic relative flex min-h-0 flex-[1_1_0] flex-col" :data-form="form" :data-mood="mood">
    <div ref="felt" class="min-h-0 flex-1 overflow-auto" :tabindex="overflows ? 0 : undefined">
      <div
        class="seating"
        :class="[
          layout,
          { 'with-broad-seats': broad, 'three-seats': sides.top.length === 2 && !sides.left.length, overflows, pinned },
        ]"
      >
        <PointerLines />
        <div v-for="side in ['left', 'top', 'right'] as const" :key="side" :class="side">
          <TableSeat
            v-for="seat in sides[side]"
            :key="seat"
            :seat="seat"
            :side="side"
            :compact="compact"
            :broad="broad"
          />
        </div>
        <TableMiddle class="middle" :sides="sides" :mood="mood" />
        <RoundRecap class="recap" />
        <TableSeat ref="own" class="own" :seat="sides.own[0]!" side="own" />
      </div>
    </div>
    <div class="z-10 grid shrink-0 items-center bg-black/20" :style="{ minHeight: `${playing ? barHeight : 0}px` }">
      <div ref="bar" class="min-w-0"><ActionBar v-if="playing" :rules="rules" :spreads="spreads" /></div>
    </div>
  </div>
</template>

<style>
.felt:not(.past):has([data-mood='night']) {
  --color-felt: #232c5c;
  --color-felt-edge: #0b0f26;
}

/* An author's label, which is cut short before it pushes anything aside. */
.generic .short-label {
  display: block;
  max-width: 8rem;
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}
</style>

<style scoped>
/* A piece is `--size` times `--scale` wide, and at least `--least`. */
.generic {
  --scale: 1;
  --size: 2.6rem;
  --least: 1.9rem;
}

.seating {
  position: relative;
  display: grid;
  grid-template:
    'top top top' auto
    'left middle right' 1fr
    'recap recap recap' auto
    'own own own' auto / minmax(min-content, 1fr) auto minmax(min-content, 1fr);
  gap: 0.25rem 0.5rem;
  min-height: 100%;
  padding: 0.875rem 1rem 0.375rem;
}

/* The line that is printed round a card table. */
.round::before {
  content: '';
  position: absolute;
  grid-area: 1 / 1 / 3 / -1;
  inset: 1.5rem 4rem 0.25rem;
  border: 2px solid #f0c86626;
  border-radius: 14rem;
  background: #ffffff08;
}

.top,
.left,
.right {
  display: flex;
  gap: 0.875rem 0.5rem;
  justify-content: space-evenly;
}

.top {
  grid-area: top;
  flex-wrap: wrap;
  align-items: start;
}

.left {
  grid-area: left;
  flex-direction: column-reverse;
  align-items: start;
}

.right {
  grid-area: right;
  flex-direction: column;
  align-items: end;
}

.middle {
  --size: 3.9rem;
  --least: 2.25rem;
  grid-area: middle;
}

.recap {
  grid-area: recap;
}

.own {
  --size: 3.8rem;
  --least: 2.75rem;
  grid-area: own;
  contain: inline-size;
}

.pinned:not(.beside) .own {
  position: sticky;
  bottom: 0;
  z-index: 5;
  border-radius: 1rem;
  background: var(--color-felt-edge);
}

.with-broad-seats:not(.beside) :is(.top, .left, .right) {
  --size: 3rem;
}

[data-form='narrow'] {
  .seating {
    gap: 0.25rem;
    padding: 0.875rem 0.375rem 0.25rem;
  }

  .round {
    grid-template-columns: auto minmax(min-content, 1fr) auto;

    &::before {
      inset: 1.5rem 2.25rem 0.25rem;
      border-radius: 6rem;
    }
  }

  .top {
    column-gap: 0.25rem;
  }

  .stacked {
    column-gap: 0.75rem;

    .top {
      column-gap: 0.75rem;
    }
  }

  .own {
    --size: 3.2rem;
  }

  :is(.left, .right):not(.stacked *) {
    padding-top: 0.5rem;
  }
}

[data-tight] {
  --least: 1.6rem;

  .seating {
    row-gap: 0.125rem;
  }

  .middle {
    --size: 2.8rem;
    --least: 1.6rem;
    row-gap: 0.25rem;
  }

  .own {
    --least: 2.25rem;
  }
}

/* Seats with cards to read sit above the middle, still in their order round the table. */
.stacked {
  grid-template:
    'top top' auto
    'left right' auto
    'middle middle' 1fr
    'recap recap' auto
    'own own' auto / minmax(0, 1fr) minmax(0, 1fr);

  :is(.left, .right) {
    align-items: center;

    &:not(:empty) {
      padding-top: 0.5rem;
    }
  }

  .top > * {
    max-width: 100%;
  }

  .middle:not([data-cramped] *) {
    padding-top: 0.5rem;
  }

  /* Two seats have a row each. */
  &.three-seats .top > * {
    flex-basis: 100%;
  }

  &:not(.three-seats) .top > :not(:only-child) {
    max-width: calc(50% - 0.375rem);
  }
}

/* A board has the whole height, and the seats are beside it. */
.beside {
  grid-template:
    'recap middle top' 1fr
    'own middle top' auto / minmax(11rem, 1fr) auto minmax(11rem, 1fr);
  padding-block: 0.5rem;

  .top {
    flex-flow: column;
    align-items: center;
    justify-content: start;
    padding-top: 0.5rem;
  }

  .recap {
    --lines: 5;
    align-self: center;
  }

  .own {
    --size: 2.6rem;
    --least: 1.9rem;
  }
}

.low {
  grid-template:
    'top middle' 1fr
    'top recap' auto
    'own own' auto / minmax(0, 1fr) minmax(0, 1fr);
  gap: 0 0.25rem;
  padding: 0.5rem 0.25rem 0.125rem;

  .middle {
    align-self: start;
  }

  .top {
    padding-top: 0.375rem;
  }

  .own {
    --least: 2.25rem;
  }
}

:is(.beside, .low) :is(.left, .right) {
  display: none;
}
</style>
