<script setup lang="ts">
import { computed, watch } from 'vue'
import { RouterLink, useRouter } from 'vue-router'
import { useSession } from '@/account/session'
import { tournamentPath } from '@/navigation/addresses'
import { useAnswers } from '@/people/answers'
import PushOffer from '@/push/PushOffer.vue'
import { useTable } from '@/table/context'
import { useSeating } from '@/table/seating'
import TimeUntil from '@/tournaments/TimeUntil.vue'
import { useTournament } from '@/tournaments/tournament'
import { noteVisit } from '@/tournaments/visits'
import { ownNews, roundTitle } from '@/tournaments/wording'
import { say, shortListOf } from '@/words/sentence'
import SentenceText from '@/words/SentenceText.vue'
import { stakesAndPace } from '@/words/stakes'
import RoomPicture from './RoomPicture.vue'
import { holderOf, standingAt } from './standing'
import WaitingSeat from './WaitingSeat.vue'

/** The waiting room of a table that belongs to the tournament `id`. Nobody arranges, fills or starts such a table. */
const { id } = defineProps<{ id: string }>()
const { snapshot } = useTable()
const { tournament } = useTournament(id)
const seating = useSeating(snapshot.value.id)
const session = useSession()
const router = useRouter()
const answers = useAnswers()

const you = computed(() => standingAt(snapshot.value, session.user?.id))
const awaited = computed(() => snapshot.value.seats.flatMap(({ reserved }) => reserved ?? []))
const heading = computed(() => {
  if (you.value.kept) return say`Your table is ready`
  if (!awaited.value.length) return say`One moment…`
  return say`Waiting for ${shortListOf(awaited.value.map(({ name }) => ({ name })))}`
})
const otherwise = computed(() => {
  if (you.value.kept) return 'or you lose this round.'
  const isDuel = you.value.seated && snapshot.value.seats.length === 2
  return isDuel ? 'or you score without a game.' : 'or the round goes on without them.'
})
const news = computed(() => tournament.value && ownNews(tournament.value, session.user?.id))

noteVisit(snapshot.value.id)
// Whoever has declined, or was too late, is told by the tournament's page how to get back in.
watch(
  () => snapshot.value.seats.some((seat) => session.user && holderOf(seat)?.id === session.user.id),
  (hasSeat) => hasSeat || router.replace(tournamentPath(id)),
)
</script>

<template>
  <div class="w-full max-w-lg space-y-3 py-2">
    <RoomPicture />
    <div class="space-y-1 text-center">
      <p class="min-h-5 text-sm wrap-anywhere">
        <template v-if="tournament">
          <bdi translate="no" class="font-semibold">{{ tournament.name }}</bdi> · {{ roundTitle(tournament) }}
        </template>
      </p>
      <div role="status">
        <h2 class="font-display text-2xl font-bold sm:text-3xl"><SentenceText :sentence="heading" /></h2>
      </div>
      <p class="min-h-12">
        <template v-if="awaited.length && tournament?.sit_by">
          {{ you.kept ? 'Sit down' : 'They must sit down' }} <TimeUntil :at="tournament.sit_by" deadline />,
          {{ otherwise }}
        </template>
      </p>
      <p class="text-sm">
        {{ stakesAndPace(snapshot) }}.
        <template v-if="you.seated && snapshot.move_seconds">You can close this page and come back.</template>
      </p>
    </div>
    <div v-if="you.kept" class="flex gap-2">
      <button class="button button-gold flex-2" @click="seating.sit()">Sit down</button>
      <button class="button flex-1" @click="answers.decline(snapshot.id, id)">Decline</button>
    </div>
    <ul class="space-y-2" aria-label="Seats">
      <li v-for="seat in snapshot.seats.filter(holderOf)" :key="seat.seat"><WaitingSeat :seat="seat" barred /></li>
    </ul>
    <p v-if="news" class="text-center text-sm">{{ news }}</p>
    <PushOffer v-if="you.seated" />
    <div class="text-center">
      <RouterLink :to="tournamentPath(id)" class="button">Back to the tournament</RouterLink>
    </div>
  </div>
</template>
