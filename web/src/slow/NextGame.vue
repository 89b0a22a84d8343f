<script setup lang="ts">
import { computed } from 'vue'
import { RouterLink } from 'vue-router'
import { gamePath } from '@/navigation/addresses'
import { useOwnGames } from '@/people/ownGames'

const { after } = defineProps<{ after: string }>()
const ownGames = useOwnGames()
const others = computed(() => ownGames.waitingForMe.filter(({ id }) => id !== after))
/** The list is gone round, so that a player who puts off two hard moves still gets to the third game. */
const next = computed(() => {
  const place = ownGames.waitingForMe.findIndex(({ id }) => id === after)
  return others.value[Math.max(0, place)] ?? others.value[0]
})
</script>

<template>
  <RouterLink v-if="next" :to="gamePath(next.id)" class="button gap-1.5 px-3">
    Next game
    <span class="min-w-5 rounded-full bg-gold px-1 text-center text-xs/5 text-coal">
      {{ others.length }}<span class="sr-only"> waiting for you</span>
    </span>
  </RouterLink>
</template>
