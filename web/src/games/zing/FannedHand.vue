<script setup lang="ts">
import { computed } from 'vue'
import PlayingCard from '@/cards/PlayingCard.vue'
import { useTable } from '@/table/context'
import { nameAt } from '@/words/names'
import { counted, plain, say } from '@/words/sentence'
import { stackOf } from './model/deal'

/** `turn`: degrees clockwise from a hand held at the bottom of the screen. */
const { seat, turn } = defineProps<{ seat: number; turn: number }>()
const { snapshot } = useTable()
const cards = computed(() => stackOf(snapshot.value, `hand.${seat}`).cards)
const label = computed(() => say`${nameAt(snapshot.value.seats, seat)}’s hand: ${counted(cards.value.length, 'card')}`)

function fanned(index: number) {
  const place = index - (cards.value.length - 1) / 2
  return { translate: `${place * 30}% ${place * place * 2}%`, rotate: `${place * 7}deg` }
}
</script>

<template>
  <div
    role="group"
    :aria-label="plain(label)"
    :data-stack="`hand.${seat}`"
    class="grid shrink-0 place-content-center"
    :class="
      turn % 180
        ? 'h-[calc(var(--small)*2.1)] w-[calc(var(--small)*1.5)]'
        : 'h-[calc(var(--small)*1.5)] w-[calc(var(--small)*2.1)]'
    "
  >
    <div class="card-shape relative w-(--small)" :style="{ rotate: `${turn}deg` }">
      <PlayingCard
        v-for="(card, index) in cards"
        :key="card.id"
        :face="card.face"
        :data-card="card.id"
        :aria-hidden="!card.face"
        class="absolute inset-0 transition-[translate,rotate]"
        :style="fanned(index)"
      />
    </div>
  </div>
</template>
