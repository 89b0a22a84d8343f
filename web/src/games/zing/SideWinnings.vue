<script setup lang="ts">
import { computed } from 'vue'
import CardDeck from '@/cards/CardDeck.vue'
import PlayingCard from '@/cards/PlayingCard.vue'
import { useTable } from '@/table/context'
import { counted, plain, say } from '@/words/sentence'
import { peekingIn, stackOf } from './model/deal'
import { membersOf } from './model/wording'

const { side } = defineProps<{ side: number; sideways?: boolean }>()
const { snapshot } = useTable()
const won = computed(() => stackOf(snapshot.value, `won.${side}`))
const markers = computed(() => peekingIn(won.value))
const laidOpen = computed(() => won.value.cards.findLast((card) => card.side === 'up'))
const label = computed(() => plain(say`Won by ${membersOf(snapshot.value.seats, side)}`))
</script>

<template>
  <div class="flex items-center gap-x-2 text-center text-xs sm:flex-col sm:text-sm short:flex-row short:text-xs">
    <div
      class="grid place-content-center transition-[margin]"
      :class="sideways ? 'mt-(--reach) h-(--won) w-[calc(var(--won)*1.4)]' : 'ml-(--reach)'"
      :style="{ '--reach': `calc(var(--won) * ${Math.min(1, markers.length * 0.26)})` }"
    >
      <div :class="{ 'rotate-90': sideways }">
        <div v-if="laidOpen" :data-stack="`won.${side}`" role="group" :aria-label="`${label}, laid open`">
          <PlayingCard :face="laidOpen.face" data-blank class="w-(--won)" />
        </div>
        <CardDeck
          v-else
          :stack="`won.${side}`"
          :count="won.count"
          :label="label"
          :peeking="markers"
          class="w-(--won)"
        />
      </div>
    </div>
    <p class="leading-tight whitespace-nowrap sm:mt-1" aria-hidden="true">
      <span class="max-sm:block">Won</span> {{ won.count }}
      <span v-if="markers.length" class="block font-semibold text-gold">{{ counted(markers.length, 'Zing') }}</span>
    </p>
  </div>
</template>
