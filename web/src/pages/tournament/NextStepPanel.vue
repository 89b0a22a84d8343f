<script setup lang="ts">
import { computed } from 'vue'
import { RouterLink } from 'vue-router'
import { useSession } from '@/account/session'
import { gamePath } from '@/navigation/addresses'
import { useAnswers } from '@/people/answers'
import { useOwnGames } from '@/people/ownGames'
import { seatOf } from '@/people/summary'
import type { Tournament } from '@/protocol'
import { hasNoSay } from '@/protocol/status'
import { placeOf } from '@/tournaments/rounds'
import TimeUntil from '@/tournaments/TimeUntil.vue'
import { ownNews, stageOf } from '@/tournaments/wording'
import SentenceText from '@/words/SentenceText.vue'
import { nextStep, playersIn, winnersOf } from './nextStep'

const { tournament, mayRun } = defineProps<{ tournament: Tournament; mayRun: boolean; busy: boolean }>()
defineEmits<{ join: []; start: [] }>()
const session = useSession()
const answers = useAnswers()
const ownGames = useOwnGames()

const isOut = computed(() => {
  const gameId = placeOf(tournament, session.user?.id)?.table.game_id ?? ''
  const game = ownGames.find(gameId)
  return answers.declined.includes(gameId) || hasNoSay(game?.seats[seatOf(game, session.user) ?? -1])
})
const step = computed(() => nextStep(tournament, session.user?.id, isOut.value))
const news = computed(() => ownNews(tournament, session.user?.id))
const mayStart = computed(() => mayRun && tournament.status === 'open')
const hasEnough = computed(() => playersIn(tournament) > 1)
const startLeads = computed(() => tournament.organiser.id === session.user?.id)
</script>

<template>
  <section aria-label="What to do now" class="felt space-y-1 rounded-2xl border border-transparent p-4 text-center">
    <svg
      v-if="tournament.status === 'finished' && winnersOf(tournament).length"
      viewBox="0 0 96 72"
      class="mx-auto h-10 fill-gold"
      aria-hidden="true"
    >
      <path d="M16 54 8 22l23 15L48 10l17 27 23-15-8 32zM16 58h64v7H16z" />
    </svg>
    <p v-else class="text-sm font-semibold">{{ stageOf(tournament) }}</p>
    <div role="status" class="space-y-1">
      <p class="font-display text-xl font-bold text-balance sm:text-2xl"><SentenceText :sentence="step.line" /></p>
      <p v-if="news" class="text-sm">{{ news }}</p>
    </div>
    <p v-if="step.countdown">
      {{ step.countdown.words }} <TimeUntil :at="step.countdown.at" :deadline="step.countdown.deadline" />
    </p>
    <p v-if="step.detail" class="text-sm">{{ step.detail }}</p>
    <div v-if="step.action || mayStart" class="flex flex-wrap justify-center gap-2 pt-2 *:min-w-36">
      <button
        v-if="step.action === 'sit'"
        class="button button-gold"
        :aria-busy="answers.busy !== null"
        @click="answers.accept(step.gameId!)"
      >
        Sit down
      </button>
      <RouterLink v-else-if="step.action === 'return'" :to="gamePath(step.gameId!)" class="button button-gold">
        Go to your table
      </RouterLink>
      <button
        v-else-if="step.action"
        class="button"
        :class="{ 'button-gold': !startLeads || step.action === 'rejoin' }"
        :aria-busy="busy"
        @click="$emit('join')"
      >
        {{ step.action === 'rejoin' ? 'Join again' : 'Join' }}
      </button>
      <button
        v-if="mayStart"
        class="button"
        :class="{ 'button-gold': startLeads && hasEnough }"
        :aria-disabled="!hasEnough"
        :aria-busy="busy"
        @click="hasEnough && $emit('start')"
      >
        {{ hasEnough ? 'Start the tournament' : 'Needs 2 players to start' }}
      </button>
    </div>
  </section>
</template>
