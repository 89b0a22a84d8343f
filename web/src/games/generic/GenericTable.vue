<script setup lang="ts">
import { computed, useTemplateRef } from 'vue'
import TimeLeft from '@/table/TimeLeft.vue'
import type { Rules } from '@/protocol'
import { useTable } from '@/table/context'
import SeatPlate from '@/table/SeatPlate.vue'
import { nameAt } from '@/words/names'
import { plain } from '@/words/sentence'
import { useFitToWindow } from './fitToWindow'
import LastMove from './LastMove.vue'
import { plaquesOf, spreadsOf } from './model/layout'
import { hasDice } from './model/pieces'
import ActionBar from './moves/ActionBar.vue'
import { createChoice, provideChoice } from './moves/choice'
import StackSpread from './StackSpread.vue'
import ValuePlaque from './ValuePlaque.vue'

const { rules } = defineProps<{ rules: Rules }>()
const table = useTable()
const { snapshot, legal, playing, entries } = table
const choice = createChoice(rules, table)
provideChoice(choice)
useFitToWindow(useTemplateRef('felt'), () => [snapshot.value, legal.value, entries.value, choice.path.value])

const spreads = computed(() => spreadsOf(rules, snapshot.value))
const plaques = computed(() => plaquesOf(rules, snapshot.value))
const belongings = (seat: number | null) => ({
  spreads: spreads.value.filter(({ owner }) => owner === seat),
  plaques: plaques.value.filter(({ owner }) => owner === seat),
})
const shared = computed(() => belongings(null))

/** The seats, clockwise from the viewer's. Someone who has no seat looks over the first player's shoulder. */
const seats = computed(() => {
  const { seats, you } = snapshot.value
  return seats.map((_, offset) => {
    const seat = ((you.seat ?? 0) + offset) % seats.length
    return { seat, name: plain([nameAt(seats, seat)]), ...belongings(seat) }
  })
})
const near = computed(() => seats.value[0]!)
const hand = computed(() => near.value.spreads.find(({ secret }) => secret))
const dice = hasDice(rules.decks)
/** Whether each seat has so many stacks that the stacks need rows of their own. */
const crowded = rules.stacks.filter(({ per_seat }) => per_seat).length > 2
const round = computed(() => snapshot.value.timers.find(({ kind }) => kind === 'round'))
</script>

<template>
  <div ref="felt" class="generic flex flex-1 flex-col gap-1.5 p-1.5 sm:gap-2 sm:p-3">
    <div
      class="far grid justify-center gap-1 sm:gap-2"
      :class="{ crowded, several: seats.length > 2, many: seats.length > 5 }"
    >
      <div
        v-for="{ seat, name, spreads, plaques } in seats.slice(1)"
        :key="seat"
        role="group"
        :aria-label="name"
        class="flex min-w-0 flex-wrap items-center justify-center gap-x-2 gap-y-1 rounded-3xl bg-black/10 p-1 sm:gap-x-4 sm:gap-y-2 sm:p-1.5 sm:not-only:flex-col sm:not-only:flex-nowrap sm:not-only:justify-start short:content-center short:gap-1 short:p-0.5"
      >
        <div class="flex max-w-full flex-wrap items-center justify-center gap-1.5">
          <SeatPlate :seat="seat" compact :class="{ 'sm:min-w-50 short:min-w-0': seats.length <= 5 }" />
          <ValuePlaque v-for="plaque in plaques" :key="plaque.name" :plaque="plaque" :dice="dice" />
        </div>
        <div class="flex max-w-full flex-wrap items-end justify-center gap-x-3 gap-y-1">
          <StackSpread v-for="spread in spreads" :key="spread.name" :spread="spread" />
        </div>
      </div>
    </div>

    <div class="middle flex flex-1 flex-col justify-center gap-1">
      <div class="flex flex-wrap items-center justify-center gap-x-4 gap-y-2 sm:gap-x-5 short:gap-x-2">
        <StackSpread v-for="spread in shared.spreads" :key="spread.name" :spread="spread" />
        <ValuePlaque v-for="plaque in shared.plaques" :key="plaque.name" :plaque="plaque" :dice="dice" />
        <p v-if="round" class="rounded-xl bg-black/25 px-2.5 py-1 text-center leading-tight">
          <span class="block text-xs">Time left</span>
          <TimeLeft :timer="round" class="font-display text-(length:--figure) font-bold" />
        </p>
      </div>
      <LastMove />
    </div>

    <div role="group" :aria-label="near.name" class="near flex flex-col items-center gap-2 rounded-3xl bg-black/10 p-2">
      <div class="flex max-w-full flex-wrap items-center justify-center gap-x-4 gap-y-2 short:gap-y-0">
        <div class="flex max-w-full flex-wrap items-center justify-center gap-1.5">
          <SeatPlate :seat="near.seat" compact class="sm:min-w-44 short:min-w-0" />
          <ValuePlaque v-for="plaque in near.plaques" :key="plaque.name" :plaque="plaque" :dice="dice" />
        </div>
        <div
          v-if="near.spreads.length > (hand ? 1 : 0)"
          class="flex max-w-full flex-wrap items-end justify-center gap-3"
        >
          <template v-for="spread in near.spreads" :key="spread.name">
            <StackSpread v-if="spread !== hand" :spread="spread" />
          </template>
        </div>
        <StackSpread v-if="hand" :spread="hand" roomy class="hand" :class="{ 'basis-full': crowded }" />
      </div>
      <ActionBar v-if="playing" :rules="rules" />
    </div>
  </div>
</template>

<style scoped>
.generic {
  --scale: 1;
  --floor: 1;
  --size: 3rem;
  --figure: 1.25rem;
}

.far {
  --least: 9.5rem;
  grid-template-columns: repeat(auto-fit, minmax(min(var(--least), 100%), 1fr));

  &.crowded {
    --least: 13rem;
  }

  /* So many seats can fill the window, so they come after one's own hand and actions. */
  &.many {
    order: 1;
  }
}

.middle {
  --size: 4rem;
  --figure: 1.5rem;
}

.hand {
  --size: 4.3rem;
}

/* On a phone, several opponents get a slim row each, below one's own hand and actions in case they still do not fit. */
@media (width < 40rem) {
  .far.several {
    --least: 100%;
    --size: 1.5rem;
    --floor: 0.72;
    --figure: 0.9rem;
    order: 1;

    &.crowded {
      --size: 2.4rem;
      --floor: 0.85;
    }
  }
}

@media (width >= 40rem) {
  .middle {
    --size: 4.5rem;
    --figure: calc(1.8rem * var(--scale));
  }
}

/* A phone on its side has the others beside the middle, which leaves room for one's own hand. */
@media (width >= 40rem) and (height < 32rem) {
  .generic {
    --floor: 0.75;
    --size: 2.4rem;
    --figure: 1rem;
    display: grid;
    grid-template: 1fr auto / repeat(2, minmax(0, 1fr));
    gap: 0.25rem;
    padding: 0.25rem;
  }

  .middle {
    --size: 3rem;
    --figure: 1rem;
  }

  .near {
    grid-column: span 2;
    padding: 0.25rem;
  }

  .far.several {
    grid-row: span 2;

    ~ .near {
      grid-column: 2;
    }
  }

  .hand {
    --size: 3rem;
    flex-basis: auto;
    order: -1;
  }
}
</style>
