<script setup lang="ts">
import { computed } from 'vue'
import { RouterLink } from 'vue-router'
import { tournamentPath } from '@/navigation/addresses'
import { useAnswers } from '@/people/answers'
import { useOwnGames } from '@/people/ownGames'

const { id } = defineProps<{ id: string }>()
const ownGames = useOwnGames()
const answers = useAnswers()
// The notice of the next round lies beneath the result's dialog, where it cannot be pressed.
const next = computed(() => ownGames.invitations.find(({ tournament }) => tournament === id))
</script>

<template>
  <button v-if="next" class="button button-gold col-span-full" @click="answers.accept(next.id)">
    Sit down for the next game
  </button>
  <RouterLink v-else :to="tournamentPath(id)" class="button button-main col-span-full">
    Back to the tournament
  </RouterLink>
</template>
