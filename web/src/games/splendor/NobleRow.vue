<script setup lang="ts">
import { computed } from 'vue'
import AdviceMark from '@/table/AdviceMark.vue'
import { useTable } from '@/table/context'
import { spelled, totalOf } from './model/gems'
import { nobleLabel, usePieces } from './model/pieces'
import { useChoice } from './moves/choice'
import NobleTile from './pieces/NobleTile.vue'

const { snapshot, pending, act } = useTable()
const { cards, noble, owed } = usePieces()
const { offers, suggested } = useChoice()

const places = computed(() =>
  Array.from({ length: snapshot.value.seats.length + 1 }, (_, place) => {
    const card = cards('nobles').find(({ at }) => at === place)
    const printed = noble(card?.face ?? null)
    if (!card?.face || !printed) return null
    const lacking = owed(printed.cost)
    const label = nobleLabel(printed) + (lacking && totalOf(lacking) ? `. You lack ${spelled(lacking)}` : '')
    const offer = offers.value.find((action) => action.noble === card.face)
    return { label, offer, tile: { 'data-card': card.id, face: card.face, noble: printed, lacking } }
  }),
)
</script>

<template>
  <div
    role="group"
    aria-label="Nobles"
    data-stack="nobles"
    class="flex justify-center gap-1.5 *:w-[18%] @3xl:flex-col @3xl:gap-2 @3xl:*:w-full"
  >
    <template v-for="(place, index) in places" :key="index">
      <div v-if="!place" class="card-place aspect-square rounded-lg" />
      <button
        v-else-if="place.offer"
        class="piece ringed marked"
        :data-face="place.tile.face"
        :aria-busy="pending?.noble === place.tile.face"
        @click="act(place.offer)"
      >
        <NobleTile v-bind="place.tile" />
        <span
          class="absolute top-[30%] left-1/2 -translate-x-1/2 rounded-full bg-gold px-1.5 text-[0.6875rem] leading-4 font-bold text-coal shadow"
        >
          Choose
        </span>
        <span class="sr-only">{{ place.label }}</span>
        <AdviceMark v-if="suggested?.noble === place.tile.face" />
      </button>
      <NobleTile v-else v-bind="place.tile" role="img" :aria-label="place.label" />
    </template>
  </div>
</template>
