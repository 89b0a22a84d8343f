<script setup lang="ts">
import { computed } from 'vue'
import { useTable } from '@/table/context'
import MarketRow from './MarketRow.vue'
import { provideChoice } from './moves/choice'
import MoveBar from './moves/MoveBar.vue'
import TokenPiles from './moves/TokenPiles.vue'
import NobleRow from './NobleRow.vue'
import PlayerPanel from './PlayerPanel.vue'

const { snapshot } = useTable()
const { offered } = provideChoice()

/** The seats in the order of play, starting from the viewer's own. */
const seats = computed(() => {
  const { seats, you } = snapshot.value
  return seats.map(({ seat }) => (seat + (you.seat ?? 0)) % seats.length)
})
</script>

<template>
  <div class="splendor @container flex flex-1 flex-col">
    <div
      class="my-auto flex flex-col items-center justify-center gap-2 p-1.5 @3xl:flex-row @3xl:items-start @3xl:gap-4 @3xl:px-3"
    >
      <div class="board flex w-full max-w-lg flex-col gap-2">
        <div class="grid gap-1.5 @3xl:grid-cols-[1fr_7fr] @3xl:gap-3">
          <NobleRow />
          <div class="grid gap-1.5 @3xl:gap-2">
            <MarketRow v-for="tier in [3, 2, 1]" :key="tier" :tier="tier" />
          </div>
        </div>
        <TokenPiles
          aria-label="Bank"
          data-stack="bank"
          stack="bank"
          :open="Boolean(offered('take'))"
          class="mx-auto mt-1.5 w-full max-w-md px-1"
          :class="{ 'brightness-50': offered('discard') }"
        />
        <MoveBar />
      </div>
      <div
        class="grid w-full grid-cols-1 gap-[calc(4px+var(--air))] @2xl:grid-cols-2 @3xl:w-78 @3xl:shrink-0 @3xl:grid-cols-1"
      >
        <PlayerPanel v-for="seat in seats" :key="seat" :seat="seat" />
      </div>
    </div>
  </div>
</template>

<style scoped>
/* The players' panels close up in a low window, so that four with reserved cards still fit beside the board. */
.splendor {
  --air: clamp(0px, (var(--window-height) - 42rem) / 24, 2px);
}

/* The market's height follows its width, so this keeps the whole board on a low screen. */
@container (width >= 48rem) {
  .board {
    max-width: max(32rem, (var(--window-height) - 17.5rem) * 1.35);
  }
}

.splendor :deep(.piece) {
  position: relative;
  display: block;
  border-radius: 0.4rem;
  transition:
    translate 0.12s,
    box-shadow 0.12s;

  &[aria-disabled='true'] {
    cursor: default;
  }

  &:focus-visible {
    z-index: 1;
    outline-offset: 4px;
  }

  &.marked {
    box-shadow:
      0 0 0 3px var(--color-gold),
      0 0 12px 3px #f0c86699;
  }

  @media (hover: hover) {
    &:not([aria-disabled='true']):hover {
      translate: 0 -2px;
    }
  }

  &[aria-pressed='true'],
  &[aria-busy='true'] {
    z-index: 1;
    translate: 0 -4px !important;
    box-shadow:
      0 0 0 2px var(--color-coal),
      0 0 0 5px var(--color-chalk),
      0 6px 14px 4px #000a;
  }
}
</style>
