<script setup lang="ts">
import { computed } from 'vue'
import { fullName } from '@/cards/faces'
import PlayingCard from '@/cards/PlayingCard.vue'
import AdviceMark from '@/table/AdviceMark.vue'
import { useKey } from '@/table/keys'
import { useTable } from '@/table/context'
import { stackOf } from './model/deal'

const { seat, covered } = defineProps<{ seat: number; covered: boolean }>()
const { snapshot, legal, pending, advice, act } = useTable()

const cards = computed(() =>
  stackOf(snapshot.value, `hand.${seat}`).cards.map((card) => ({
    ...card,
    action: legal.value.find((action) => action.card === card.face),
    sent: pending.value?.card === card.face,
  })),
)

function play(index: number) {
  const action = cards.value[index]?.action
  if (action && !covered) act(action)
}

for (const index of [0, 1, 2, 3]) useKey(String(index + 1), () => play(index))
</script>

<template>
  <div role="group" aria-label="Your hand" :data-stack="`hand.${seat}`" class="hand relative">
    <button
      v-for="(card, index) in cards"
      :key="card.id"
      :aria-disabled="!card.action"
      :aria-busy="card.sent"
      :aria-keyshortcuts="String(index + 1)"
      class="card-shape ringed absolute bottom-0 left-1/2 w-(--hand) outline-offset-4"
      :style="{ '--place': index - cards.length / 2 }"
      @click="play(index)"
    >
      <span class="sr-only">Play the {{ fullName(card.face!) }}</span>
      <PlayingCard :face="card.face" :data-card="card.id" aria-hidden="true" />
      <AdviceMark v-if="advice?.action.card === card.face" />
      <kbd
        v-if="card.action"
        aria-hidden="true"
        class="absolute -bottom-3 left-1/2 size-5 -translate-x-1/2 rounded-full bg-gold font-sans text-xs leading-5 font-bold text-coal shadow pointer-coarse:hidden"
        >{{ index + 1 }}</kbd
      >
    </button>
  </div>
</template>

<style scoped>
.hand {
  --step: calc(var(--hand) + 0.5rem);
  width: calc(var(--step) * 4);
  height: calc(var(--hand) * 1.4 + 0.4rem);
}

button {
  --lift: 0rem;
  translate: calc(var(--place) * var(--step) + 0.25rem) calc(-1 * var(--lift));
  cursor: default;
  transition:
    translate 0.2s,
    box-shadow 0.2s;

  &[aria-disabled='false'] {
    --lift: 0.4rem;
    box-shadow: 0 0 0 3px var(--color-gold);
    cursor: pointer;

    &:focus-visible {
      --lift: 0.8rem;
    }

    @media (hover: hover) {
      &:hover {
        --lift: 0.8rem;
      }
    }
  }

  &[aria-busy='true'] {
    --lift: 1.6rem;
    cursor: progress;
  }
}
</style>
