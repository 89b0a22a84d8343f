<script setup lang="ts">
import { computed } from 'vue'
import CardDeck from '@/cards/CardDeck.vue'
import { useTable } from '@/table/context'
import SeatPlate from '@/table/SeatPlate.vue'
import { nameAt } from '@/words/names'
import { plain, say } from '@/words/sentence'

const { seat } = defineProps<{ seat: number }>()
const { snapshot, pending } = useTable()
const count = computed(() => snapshot.value.table.stacks[`deck.${seat}`]?.count ?? 0)
</script>

<template>
  <div
    class="grid grid-cols-[minmax(0,1fr)_auto_auto] items-center gap-3 sm:grid-cols-[minmax(0,1fr)_auto_minmax(0,1fr)] sm:gap-7 short:w-40 short:shrink-0 short:grid-cols-2 short:justify-items-center short:gap-2"
  >
    <SeatPlate
      :seat="seat"
      class="max-w-full justify-self-start sm:justify-self-end short:col-span-2 short:justify-self-center"
    />
    <CardDeck
      :stack="`deck.${seat}`"
      :count="count"
      :label="plain(say`${nameAt(snapshot.seats, seat)}’s deck`)"
      class="w-(--deck) transition-transform"
      :class="{ '-translate-y-1': pending && seat === snapshot.you.seat }"
    />
    <p class="w-10 text-center text-xs sm:w-12 sm:text-sm" aria-hidden="true">
      <span class="block font-display text-3xl leading-none font-bold lining-nums tabular-nums sm:text-4xl">{{
        count
      }}</span>
      {{ count === 1 ? 'card' : 'cards' }}
    </p>
  </div>
</template>
