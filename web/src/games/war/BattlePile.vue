<script setup lang="ts">
import { computed } from 'vue'
import PlayingCard from '@/cards/PlayingCard.vue'
import { useTable } from '@/table/context'
import { nameAt } from '@/words/names'
import PlayerName from '@/words/PlayerName.vue'
import { plain, say } from '@/words/sentence'
import { lastBattle } from './battle'

const { seat } = defineProps<{ seat: number }>()
const { snapshot } = useTable()

const who = computed(() => nameAt(snapshot.value.seats, seat))
const decided = computed(() => lastBattle(snapshot.value))
const cards = computed((): { id?: string; face: string | null; side?: string }[] => {
  const lying = snapshot.value.table.stacks[`battle.${seat}`]?.cards ?? []
  if (lying.length || !decided.value) return lying
  return [...Array(decided.value.down).fill({ face: null }), { face: decided.value.up[seat] }]
})
</script>

<template>
  <div class="min-w-0 text-center">
    <div
      :data-stack="`battle.${seat}`"
      role="group"
      :aria-label="plain(say`${who}’s battle cards`)"
      class="flex justify-center transition-[filter] duration-300"
      :class="{ 'brightness-85': decided && decided.winner !== seat }"
    >
      <div
        v-for="(card, index) in cards"
        :key="card.id ?? index"
        class="min-w-0 basis-[calc(var(--card)*0.225)] last:shrink-0 last:basis-(--card)"
      >
        <PlayingCard
          :face="card.face"
          :data-card="card.id"
          class="relative w-(--card)"
          :class="{
            'outline-3 outline-offset-2 outline-gold': decided?.winner === seat && index === cards.length - 1,
            'translate-y-2 brightness-70': card.face && card.side === 'down',
          }"
        />
      </div>
      <div v-if="!cards.length" class="card-shape card-place w-(--card)" />
    </div>
    <p class="mt-2 flex justify-center gap-1 text-sm" aria-hidden="true">
      <span v-if="decided?.winner === seat" class="text-gold">★</span>
      <PlayerName :who="who" cut />
    </p>
  </div>
</template>
