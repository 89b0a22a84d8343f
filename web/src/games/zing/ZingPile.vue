<script setup lang="ts">
import { computed } from 'vue'
import CardDeck from '@/cards/CardDeck.vue'
import { rankOf } from '@/cards/faces'
import PlayingCard from '@/cards/PlayingCard.vue'
import { useTable } from '@/table/context'
import { counted } from '@/words/sentence'
import { peekingIn, stackOf, varsOf } from './model/deal'
import ZingCall from './ZingCall.vue'

const { snapshot } = useTable()
const stock = computed(() => stackOf(snapshot.value, 'stock'))
const pile = computed(() => stackOf(snapshot.value, 'pile').cards)

/** The call stands until another card lands on the pile. */
const zing = computed(() => {
  const play = varsOf(snapshot.value).last_play
  const undisturbed = pile.value.every(({ face }) => face && play && rankOf(face) === rankOf(play.card))
  return play?.zing && undisturbed ? play : null
})
</script>

<template>
  <div
    class="grid grid-cols-[var(--stock)_minmax(0,1fr)] items-center gap-x-3 text-center text-xs sm:gap-x-5 sm:text-sm short:text-xs"
  >
    <div class="w-(--small) justify-self-end">
      <CardDeck stack="stock" :count="stock.count" label="Stock" :peeking="peekingIn(stock)" class="w-(--small)" />
      <p class="mt-1 flex justify-center whitespace-nowrap" aria-hidden="true">Stock {{ stock.count }}</p>
    </div>
    <div class="relative">
      <div
        role="group"
        data-stack="pile"
        :aria-label="`Pile, bottom to top: ${counted(pile.length, 'card')}`"
        class="flex flex-wrap pr-[calc(var(--card)*0.77)] pb-(--card)"
      >
        <div v-for="(card, index) in pile" :key="card.id" class="corner">
          <PlayingCard
            :face="card.face"
            :data-card="card.id"
            class="relative w-(--card)"
            :class="{ 'brightness-85': index < pile.length - 1 }"
          />
        </div>
        <div v-if="!pile.length" class="corner"><div class="card-shape card-place w-(--card)" /></div>
      </div>
      <p class="mt-1 w-(--card)" aria-hidden="true">Pile {{ pile.length }}</p>
      <ZingCall v-if="zing" :key="zing.card" :points="zing.zing" data-call class="call" />
    </div>
  </div>
</template>

<style scoped>
/* Each card takes up only its index, so a long pile wraps into rows that can all be read. */
.corner {
  width: calc(var(--card) * 0.23);
  height: calc(var(--card) * 0.4);
}

.call {
  position: absolute;
  z-index: 25;
  top: calc(var(--card) * 0.18);
  left: calc(var(--card) * -0.15);
  animation: call 0.45s cubic-bezier(0.2, 1.5, 0.4, 1);
}

@keyframes call {
  from {
    scale: 0.1;
    rotate: -60deg;
  }
}
</style>
