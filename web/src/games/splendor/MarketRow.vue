<script setup lang="ts">
import { computed } from 'vue'
import AdviceMark from '@/table/AdviceMark.vue'
import { useTable } from '@/table/context'
import { counted } from '@/words/sentence'
import CardButton from './moves/CardButton.vue'
import { useChoice } from './moves/choice'
import CardBack from './pieces/CardBack.vue'

const { tier } = defineProps<{ tier: number }>()
const { snapshot } = useTable()
const { isTarget, canAim, aim, isSuggested } = useChoice()
const left = computed(() => snapshot.value.table.stacks[`deck.${tier}`]?.count ?? 0)
const row = computed(() => snapshot.value.table.stacks[`market.${tier}`])
</script>

<template>
  <div
    role="group"
    :aria-label="`Tier ${tier}`"
    class="grid grid-cols-[1fr_10fr] gap-1 @3xl:grid-cols-[1fr_6fr] @3xl:gap-2"
  >
    <button
      class="piece ringed"
      :class="{ 'card-place': !left }"
      :data-stack="`deck.${tier}`"
      :aria-disabled="!canAim({ tier })"
      :aria-pressed="isTarget({ tier })"
      @click="aim({ tier })"
    >
      <span class="sr-only">Tier {{ tier }} deck, {{ counted(left, 'card') }}</span>
      <CardBack v-if="left" :tier="tier" data-blank class="absolute inset-0 content-center gap-2">
        <span class="text-base sm:text-2xl">{{ 'I'.repeat(tier) }}</span>
        <span class="font-sans text-xs text-[#fbf5e4] sm:text-sm">{{ left }}</span>
      </CardBack>
      <AdviceMark v-if="isSuggested({ tier })" />
    </button>
    <div :data-stack="`market.${tier}`" class="grid grid-cols-4 gap-1 @3xl:gap-2">
      <CardButton v-for="place in row?.places" :key="place" :card="row?.cards.find(({ at }) => at === place - 1)" />
    </div>
  </div>
</template>
