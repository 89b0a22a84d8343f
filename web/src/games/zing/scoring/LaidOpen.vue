<script setup lang="ts">
import PlayingCard from '@/cards/PlayingCard.vue'
import { counted, plain, type Sentence } from '@/words/sentence'
import SentenceText from '@/words/SentenceText.vue'
import type { DealScore } from '../model/deal'

defineProps<{ who: Sentence; faces: string[]; sum: DealScore }>()
</script>

<template>
  <div role="group" :aria-label="`Laid open: ${plain(who)}`">
    <p class="mb-1 flex flex-wrap items-baseline justify-between gap-x-3 text-xs sm:text-sm">
      <span class="min-w-0">
        <SentenceText :sentence="who" class="font-semibold" /> · {{ counted(faces.length, 'card') }} taken
      </span>
      <span>
        Card points {{ sum.points }} + most cards {{ sum.majority }} + Zings {{ sum.zings }} =
        <b class="text-lg leading-none text-gold">{{ sum.total }}</b>
      </span>
    </p>
    <div class="flex flex-wrap pr-[calc(var(--open)*0.76)] pb-[calc(var(--open)*0.98)]">
      <div v-for="face in faces" :key="face" class="h-[calc(var(--open)*0.42)] w-[calc(var(--open)*0.24)]">
        <PlayingCard :face="face" class="relative w-(--open)" />
      </div>
    </div>
  </div>
</template>
