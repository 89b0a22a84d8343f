<script setup lang="ts">
import { computed } from 'vue'
import { useTable } from '@/table/context'
import { nameAt } from '@/words/names'
import { say } from '@/words/sentence'
import SentenceText from '@/words/SentenceText.vue'
import { cardsTaken, lastBattle } from './battle'
import BattlePile from './BattlePile.vue'

defineProps<{ near: number }>()
const { snapshot, settled } = useTable()

const decided = computed(() => lastBattle(snapshot.value))
const atWar = computed(() => snapshot.value.phase === 'war' && !decided.value && !snapshot.value.result)
const piles = (of = snapshot.value) => [0, 1].map((seat) => of.table.stacks[`battle.${seat}`]?.count ?? 0)
/** Ties are counted between steps, so that the banner is struck anew for each tie and not for each card. */
const ties = computed(() => Math.max(1, Math.ceil(Math.min(...piles(settled.value)) / 2)))

const caption = computed(() => {
  if (decided.value) {
    const { winner, down } = decided.value
    const who = winner === snapshot.value.you.seat ? 'You' : nameAt(snapshot.value.seats, winner)
    return say`${who} ${down ? 'won the war and took' : 'took'} ${cardsTaken(decided.value)} cards`
  }
  const stake = piles().reduce((sum, count) => sum + count)
  if (atWar.value) return say`${ties.value > 1 ? `Tie number ${ties.value}` : 'A tie'}: ${stake} cards at stake`
  return snapshot.value.result ? [] : say`The higher card takes both`
})
</script>

<template>
  <div role="group" aria-label="Arena" class="relative mx-auto w-full max-w-[calc(var(--card)*5.2)]">
    <div class="grid grid-cols-[minmax(0,1fr)_auto_minmax(0,1fr)] gap-1">
      <BattlePile :seat="1 - near" />
      <span class="self-center pb-7 font-display text-xl italic sm:text-2xl" aria-hidden="true">vs</span>
      <BattlePile :seat="near" />
    </div>
    <p v-if="atWar" :key="ties" class="banner font-display">WAR!</p>
    <p class="min-h-6 text-center font-display text-lg leading-6"><SentenceText :sentence="caption" /></p>
  </div>
</template>

<style scoped>
.banner {
  position: absolute;
  z-index: 30;
  top: calc(var(--card) * 0.7);
  left: 50%;
  translate: -50% -50%;
  rotate: -5deg;
  padding: 0.12em 0.75em;
  border-block: 2px solid var(--color-gold);
  clip-path: polygon(0 0, 100% 0, 93% 50%, 100% 100%, 0 100%, 7% 50%);
  background: #a81f2b;
  color: #fff3d1;
  font-size: calc(var(--card) * 0.24);
  font-weight: 700;
  letter-spacing: 0.06em;
  animation: strike 0.5s cubic-bezier(0.2, 1.4, 0.4, 1);
}

@keyframes strike {
  from {
    scale: 3;
    rotate: -20deg;
    opacity: 0;
  }
}
</style>
