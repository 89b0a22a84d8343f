<script setup lang="ts">
import { computed } from 'vue'
import { nameAt } from '@/words/names'
import { plain } from '@/words/sentence'
import type { Spread } from './model/layout'
import { printedName } from './model/pieces'
import type { Side } from './model/seating'
import NamePlate from './NamePlate.vue'
import { useScene } from './scene'
import StackSpread from './StackSpread.vue'
import VariableFigure from './VariableFigure.vue'

/** A `compact` seat is the smallest. A `broad` one has cards that the viewer has to read. */
const { seat, side } = defineProps<{ seat: number; side: Side; compact?: boolean; broad?: boolean }>()
const { snapshot, spreadsAt, plaquesAt } = useScene()

const isOwn = computed(() => side === 'own')
const held = computed(() => spreadsAt(seat, 'held', 'side', ...(isOwn.value ? (['emblem'] as const) : [])))
const hand = computed(() => {
  const own = held.value.filter(({ secret, blind }) => secret || blind)
  return (
    own.find(({ place, count }) => place === 'held' && count) ?? own.find(({ place }) => place === 'emblem') ?? own[0]
  )
})
/** A seat's only stack needs no caption, unless all can see it: then it may be winnings as well as a hand. */
const isPlain = (name: string) => name === hand.value?.name && (held.value.length === 1 || hand.value.look.place)
/** What a lone card such as a role says is written out beside it, since a card has little room for it. */
const explained = computed(() => {
  const piece = isOwn.value ? spreadsAt(seat, 'emblem')[0]?.cells.at(-1)?.pieces.at(-1) : undefined
  return (
    piece?.print?.text && {
      title: `${spreadsAt(seat, 'emblem')[0]!.label}: ${printedName(piece)}`,
      text: piece.print.text,
    }
  )
})
/** Cards that are only counted need little room beside others that have to be read. */
const isCounted = ({ shape, cells }: Spread) => shape !== 'die' && cells.every(({ pieces }) => !pieces.at(-1)?.face)
const bets = computed(() => plaquesAt(seat, 'chips'))
</script>

<template>
  <div
    role="group"
    :aria-label="plain([nameAt(snapshot.seats, seat)])"
    class="seat"
    :class="[`at-${side}`, { compact, broad }]"
  >
    <div class="belongings">
      <NamePlate :seat="seat" :compact="compact" :bare="compact && held.length > 0" :own="isOwn" />
      <div v-if="held.length" class="held">
        <StackSpread
          v-for="spread in held"
          :key="spread.name"
          :spread="spread"
          :roomy="isOwn && spread === hand"
          :small="spread.place === 'side' || (spread !== hand && hand !== undefined) || (broad && isCounted(spread))"
          :uncaptioned="Boolean(isPlain(spread.name))"
          :outlined="false"
          :class="{
            aside: spread !== hand && spread.place !== 'emblem',
            explained: explained && spread.place === 'emblem',
          }"
        />
      </div>
      <p v-if="explained" class="max-w-56 min-w-24 flex-1 text-xs leading-tight wrap-anywhere sm:text-sm">
        <b class="block font-display text-base text-gold">{{ explained.title }}</b>
        <bdi class="explanation">{{ explained.text }}</bdi>
      </p>
    </div>
    <div v-if="bets.length" class="bets">
      <VariableFigure v-for="plaque in bets" :key="plaque.name" :plaque="plaque" />
    </div>
  </div>
</template>

<style scoped>
.seat,
.belongings,
.held,
.bets {
  display: flex;
  align-items: center;
  justify-content: center;
  max-width: 100%;
}

.seat {
  position: relative;
  flex-direction: column;
  flex-shrink: 0;
  gap: 0.125rem 0.5rem;
}

.belongings,
.held {
  gap: 0.375rem;
}

.broad .held {
  flex-wrap: wrap;
}

/* Bets lie towards the middle, and keep their room when there are none, so that nothing jumps. */
.bets {
  min-width: 3.75rem;
  min-height: 1.375rem;
}

.at-own {
  flex-direction: column-reverse;

  .belongings {
    flex-wrap: wrap-reverse;
    width: 100%;
    column-gap: 0.75rem;
  }

  .held {
    display: contents;
  }
}

/* A long hand has a row to itself, so the plate shares its row with what lies aside. */
[data-form='narrow'] .at-own :is(.plate, .aside) {
  order: -1;
}

.at-left:not(.compact, .broad) {
  flex-direction: row;
}

.at-right:not(.compact, .broad),
.at-right:not(.compact, .broad) .belongings {
  flex-direction: row-reverse;
}

.broad.at-top {
  flex: 1 1 0;

  .belongings {
    flex-wrap: wrap;
    width: 100%;
  }
}

/* A lone seat's cards stay under its plate, where they would move beside it whenever one is played. */
.stacked .broad.at-top:only-child .belongings,
.broad:not(.at-top) .belongings {
  flex-direction: column;
}

.compact {
  --size: 1.9rem;
  width: 4.6rem;

  .belongings {
    flex-direction: column-reverse;
    gap: 0;
    width: 100%;
  }

  /* The plate's badges reach up, and must leave the suits in sight. */
  .held {
    margin-bottom: 0.375rem;
  }

  .bets :deep(span) {
    gap: 0.125rem;
    padding-right: 0.25rem;

    svg {
      width: 0.875rem;
    }

    b {
      font-size: 0.6875rem;
    }
  }
}

[data-cramped] {
  /* Cards are tucked behind the plate, which leaves their corners in sight. */
  .compact .held {
    margin-bottom: -0.875rem;
  }

  .at-own {
    flex-direction: row-reverse;

    .belongings {
      width: auto;
      min-width: 0;
      column-gap: 0.375rem;
    }
  }

  .explained {
    display: none;
  }

  .broad .belongings {
    row-gap: 0.125rem;
  }
}

[data-terse] .explanation {
  display: none;
}
</style>
