<script setup lang="ts">
import { computed } from 'vue'
import PlayingCard from '@/cards/PlayingCard.vue'
import { useKinds } from '@/kinds/kinds'

const COLOURS = ['#2f4f86', '#8a6208', '#5d3d82', '#116a72', '#ad4a10', '#a83673']

/** The picture of a game that has none: its initial on a card, which says nothing untrue about how it is played. */
const { kind } = defineProps<{ kind: string }>()
const kinds = useKinds()
const initial = computed(() => /[\p{L}\p{N}]/u.exec(kinds.title(kind))?.[0].toUpperCase())
const colour = COLOURS[[...kind].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % COLOURS.length]
</script>

<template>
  <div class="flex items-center justify-center">
    <PlayingCard :face="null" class="-mr-6 w-20 translate-y-2 -rotate-16" />
    <svg viewBox="0 0 50 70" class="z-1 w-24 drop-shadow-md" translate="no">
      <rect x="1.5" y="1.5" width="47" height="67" rx="3" :fill="colour" stroke="#fffdf8" stroke-width="3" />
      <circle cx="25" cy="35" r="18" fill="none" class="stroke-gold" />
      <text x="25" y="44" text-anchor="middle" font-size="26" class="fill-chalk font-display font-bold">
        {{ initial }}
      </text>
    </svg>
    <PlayingCard :face="null" class="-ml-6 w-20 translate-y-2 rotate-16" />
  </div>
</template>
