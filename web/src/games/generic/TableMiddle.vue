<script setup lang="ts">
import { computed } from 'vue'
import TimeLeft from '@/table/TimeLeft.vue'
import { nameAt } from '@/words/names'
import PlayerName from '@/words/PlayerName.vue'
import { plain } from '@/words/sentence'
import type { Side } from './model/seating'
import BadgeTag from './pieces/BadgeTag.vue'
import SkySign from './pieces/SkySign.vue'
import { useScene } from './scene'
import StackSpread from './StackSpread.vue'
import VariableFigure from './VariableFigure.vue'

const MOST_IN_A_ROW = 6
/** With more seats, only those that have laid a card have a place in the middle. */
const MOST_OUTLINED = 4

/** What all share, and round it what each seat has laid in front of itself, on that seat's side. */
const { sides } = defineProps<{ sides: Record<Side, number[]>; mood?: 'night' | 'day' }>()
const { snapshot, spreads, spreadsAt, plaquesAt, badgesAt } = useScene()

const round = computed(() => snapshot.value.timers.find(({ kind }) => kind === 'round'))
const hasFronts = computed(() => spreads.value.some(({ place }) => place === 'front'))
const shared = computed(() => spreadsAt(null, 'middle'))
const isCross = computed(() => !shared.value.length && snapshot.value.seats.length <= MOST_OUTLINED)
const fronts = computed(() => {
  const all = Object.values(sides).flat()
  const hasCards = (seat: number) => spreadsAt(seat, 'front').some(({ count }) => count)
  return isCross.value ? sides : { all: all.length > MOST_OUTLINED ? all.filter(hasCards) : all }
})
/** A few piles side by side shrink before they break into two rows. */
const isOneRow = computed(
  () => shared.value.length <= MOST_IN_A_ROW && shared.value.every(({ layout }) => layout === 'pile'),
)
const pots = computed(() => plaquesAt(null, 'chips'))
</script>

<template>
  <div class="relative flex flex-col items-center justify-center gap-1.5">
    <span
      v-for="{ name } in spreadsAt(null, 'nowhere')"
      :key="name"
      :data-stack="name"
      class="pointer-events-none absolute inset-1/2"
    />
    <SkySign v-if="mood" :mood="mood" />
    <VariableFigure v-for="plaque in plaquesAt(null, 'headline')" :key="plaque.name" :plaque="plaque" />
    <div v-if="pots.length" class="line min-h-6">
      <VariableFigure v-for="plaque in pots" :key="plaque.name" :plaque="plaque" />
    </div>
    <div
      v-if="hasFronts || shared.length"
      :class="isCross ? 'in-a-cross' : { 'max-w-full': true, 'in-a-row': hasFronts }"
    >
      <template v-for="(seats, side) in fronts" :key="side">
        <div v-if="hasFronts" class="flex items-center justify-center gap-2" :class="side">
          <div
            v-for="seat in seats"
            :key="seat"
            role="group"
            :aria-label="plain([nameAt(snapshot.seats, seat)])"
            class="grid"
          >
            <StackSpread
              v-for="spread in spreadsAt(seat, 'front')"
              :key="spread.name"
              :spread="spread"
              uncaptioned
              class="col-start-1 row-start-1"
              :outlined="spreadsAt(seat, 'front').every(({ count }) => !count)"
            />
            <PlayerName
              v-if="!isCross"
              :who="nameAt(snapshot.seats, seat)"
              cut
              aria-hidden="true"
              class="mt-0.5 w-0 min-w-full justify-center text-[0.6875rem] leading-tight"
            />
          </div>
        </div>
      </template>
      <div
        class="shared flex max-w-full items-start justify-center gap-x-[calc(0.5rem*var(--scale))] gap-y-1"
        :class="isOneRow ? '*:shrink-0' : 'flex-wrap'"
      >
        <StackSpread v-for="spread in shared" :key="spread.name" :spread="spread" />
      </div>
    </div>
    <div class="line">
      <VariableFigure v-for="plaque in plaquesAt(null, 'number', 'tokens')" :key="plaque.name" :plaque="plaque" />
      <p
        v-for="spread in spreadsAt(null, 'count')"
        :key="spread.name"
        :data-stack="spread.name"
        :data-about="`stack:${spread.declaredAs}`"
        class="flex max-w-full items-baseline gap-1 rounded-full bg-black/25 px-2.5 py-0.5 text-xs"
      >
        <bdi class="short-label">{{ spread.label }}</bdi>
        <b class="text-sm text-gold tabular-nums">{{ spread.count }}</b>
      </p>
      <VariableFigure v-for="plaque in plaquesAt(null, 'note')" :key="plaque.name" :plaque="plaque" />
      <BadgeTag v-for="badge in badgesAt(null)" :key="badge.declaredAs" :badge="badge" class="max-w-40!" />
      <p v-if="round && !snapshot.move_seconds" class="rounded-full bg-black/35 px-3 py-0.5 text-xs">
        <span class="sr-only">Time left</span>
        <TimeLeft :timer="round" class="font-display text-lg leading-tight font-bold" />
      </p>
    </div>
    <div class="line">
      <StackSpread
        v-for="spread in spreadsAt(null, 'side')"
        :key="spread.name"
        :spread="spread"
        small
        :outlined="false"
      />
    </div>
  </div>
</template>

<style scoped>
.line {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  justify-content: center;
  gap: 0.25rem 0.5rem;
  max-width: 100%;

  &:empty {
    display: none;
  }
}

/* Beside shared cards, or with many seats, there is no room for a cross, so each seat's cards have its name. */
.in-a-row {
  display: flex;
  flex-wrap: wrap;
  align-items: end;
  justify-content: center;
  gap: 0.375rem 0.5rem;

  .all {
    --size: 3rem;
    flex-wrap: wrap;
  }

  .shared {
    order: -1;
    margin-inline: 0.5rem;
  }
}

.in-a-cross {
  --size: 3.3rem;
  display: grid;
  grid-template:
    'left top right' auto
    'left shared right' auto
    'left own right' auto / max-content max-content max-content;
  gap: 0.25rem 0.375rem;

  .top {
    grid-area: top;
  }

  .own {
    grid-area: own;
  }

  .left {
    grid-area: left;
    flex-direction: column-reverse;
  }

  .right {
    grid-area: right;
    flex-direction: column;
  }

  .shared {
    grid-area: shared;
  }
}
</style>
