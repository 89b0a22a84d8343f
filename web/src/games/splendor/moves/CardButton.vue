<script setup lang="ts">
import { computed } from 'vue'
import type { Card } from '@/protocol'
import AdviceMark from '@/table/AdviceMark.vue'
import { spelled, totalOf } from '../model/gems'
import { cardLabel, usePieces } from '../model/pieces'
import CardFace from '../pieces/CardFace.vue'
import CardSlip from '../pieces/CardSlip.vue'
import { useChoice } from './choice'

/** A place in the market, which outlives its cards so that it keeps the focus, or a reserved card. */
const { card, slip, theirs } = defineProps<{ card?: Card; slip?: boolean; theirs?: boolean }>()
const { development, lacking } = usePieces()
const { offered, isTarget, canAim, aim, isSuggested } = useChoice()

const target = computed(() => ({ card: card?.face ?? '' }))
const printed = computed(() => development(target.value.card))
const short = computed(() => (printed.value && !theirs ? lacking(printed.value.cost) : undefined))
const affordable = computed(() => Boolean(offered('buy', target.value)))
const label = computed(() => {
  if (!printed.value) return 'Empty place'
  const lack = short.value && totalOf(short.value) ? `. You lack ${spelled(short.value)}` : ''
  return `${slip ? 'Reserved: ' : ''}${cardLabel(printed.value)}${lack}${affordable.value ? '. You can buy it' : ''}`
})
</script>

<template>
  <button
    class="piece ringed"
    :class="{ 'aspect-3/4': !slip, 'card-place': !printed, marked: affordable }"
    :data-face="card?.face"
    :aria-disabled="!canAim(target)"
    :aria-pressed="isTarget(target)"
    @click="aim(target)"
  >
    <span class="sr-only">{{ label }}</span>
    <component
      :is="slip ? CardSlip : CardFace"
      v-if="card && printed"
      :key="card.id"
      :data-card="card.id"
      :card="printed"
      :lacking="short"
      class="absolute inset-0 size-full"
    />
    <span
      v-if="affordable"
      aria-hidden="true"
      class="absolute rounded-full bg-gold px-1.5 text-[0.6875rem] leading-4 font-bold text-coal shadow"
      :class="slip ? '-right-1 -bottom-2.5' : 'top-[33%] left-1/2 -translate-x-1/2'"
    >
      Buy
    </span>
    <AdviceMark v-if="isSuggested(target)" />
  </button>
</template>
