<script setup lang="ts">
import { computed, watch } from 'vue'
import { RouterLink } from 'vue-router'
import { tournamentPath } from '@/navigation/addresses'
import { useAnswers } from '@/people/answers'
import { useOwnGames } from '@/people/ownGames'
import TimeUntil from '@/tournaments/TimeUntil.vue'
import { useTournament } from '@/tournaments/tournament'

/** `wasCalledOff`: the game on screen counts for nothing, so its table may be opened again for the same round. */
const { id, wasCalledOff } = defineProps<{ id: string; wasCalledOff: boolean }>()
const ownGames = useOwnGames()
const answers = useAnswers()
const { tournament } = useTournament(id)
// The notice of the next table lies beneath the result's dialog, where it cannot be pressed.
const next = computed(() => ownGames.invitations.find(({ tournament }) => tournament === id))

// There may be only seconds left to sit down, and the player who waited here is not the one who was away.
watch(
  () => wasCalledOff && !next.value?.move_seconds && next.value?.id,
  (gameId) => gameId && !document.hidden && answers.accept(gameId),
  { immediate: true },
)
</script>

<template>
  <template v-if="next">
    <button class="button button-gold col-span-full" @click="answers.accept(next.id)">
      Sit down for the next game
    </button>
    <p class="col-span-full min-h-5 text-sm">
      <template v-if="tournament?.sit_by"
        >Sit down <TimeUntil :at="tournament.sit_by" deadline />, or you lose the round.</template
      >
    </p>
  </template>
  <RouterLink v-else :to="tournamentPath(id)" class="button button-main col-span-full"
    >Back to the tournament</RouterLink
  >
</template>
