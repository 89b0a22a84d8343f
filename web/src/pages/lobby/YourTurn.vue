<script setup lang="ts">
import { computed } from 'vue'
import { useSession } from '@/account/session'
import AwayCountdown from '@/lists/AwayCountdown.vue'
import DeadlineText from '@/lists/DeadlineText.vue'
import ShortList from '@/lists/ShortList.vue'
import { useOwnGames } from '@/people/ownGames'
import { countdownOf, deadlineOf } from '@/people/summary'
import { stakesAndPace } from '@/words/stakes'
import TableRow from './TableRow.vue'

const session = useSession()
const ownGames = useOwnGames()
const turns = computed(() =>
  ownGames.waitingForMe.map((game) => ({
    game,
    countdown: countdownOf(game, session.user),
    deadline: game.move_seconds ? deadlineOf(game, session.user) : undefined,
  })),
)
</script>

<template>
  <ShortList v-if="turns.length" v-slot="{ shown }" title="Your turn" :items="turns" :most="3">
    <TableRow v-for="{ game, countdown, deadline } in shown" :key="game.id" :game="game" verb="Play" urgent>
      <DeadlineText v-if="deadline" :timer="deadline" />
      <AwayCountdown v-else-if="countdown" :countdown="countdown" class="font-semibold text-danger" />
      <template v-else>{{ stakesAndPace(game) }}</template>
    </TableRow>
  </ShortList>
</template>
