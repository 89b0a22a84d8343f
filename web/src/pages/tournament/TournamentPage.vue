<script setup lang="ts">
import { computed, ref } from 'vue'
import { RouterLink } from 'vue-router'
import { useOwnAccount } from '@/account/ownAccount'
import { useSession } from '@/account/session'
import { type Question, useQuestions } from '@/feedback/questions'
import { useKinds } from '@/kinds/kinds'
import SitePage from '@/layout/SitePage.vue'
import LinkedSentence from '@/lists/LinkedSentence.vue'
import { useUserFeed } from '@/people/userFeed'
import PushOffer from '@/push/PushOffer.vue'
import RulesDialog from '@/rules/RulesDialog.vue'
import { type Command, useTournament } from '@/tournaments/tournament'
import { SYSTEMS } from '@/tournaments/wording'
import { paceOf } from '@/words/deadlines'
import { counted, say } from '@/words/sentence'
import { useAutoSeating } from './autoSeating'
import EnterBots from './EnterBots.vue'
import HowItWorks from './HowItWorks.vue'
import NextStepPanel from './NextStepPanel.vue'
import { beforeEnding, beforeLeaving, beforeRemoving, beforeStarting } from './questions'
import RenameDialog from './RenameDialog.vue'
import RoundPairings from './RoundPairings.vue'
import ShareTournament from './ShareTournament.vue'
import TournamentStandings from './TournamentStandings.vue'

const { id } = defineProps<{ id: string }>()
const session = useSession()
const account = useOwnAccount()
const kinds = useKinds()
const feed = useUserFeed()
const questions = useQuestions()
const { tournament, missing, trouble, busy, send, rename } = useTournament(id)
useAutoSeating(tournament)
const readingRules = ref(false)
const renaming = ref(false)

const isOver = computed(() => tournament.value?.status === 'finished')
const isOrganiser = computed(() => tournament.value?.organiser.id === session.user?.id)
const hasSay = computed(() => Boolean(account.me?.admin) || isOrganiser.value)
const mayRun = computed(() => !isOver.value && hasSay.value)
const isPlayer = computed(() => !isOver.value && tournament.value?.you === 'in')
/** Before the start, the link matters more to the organiser than the list of players does. */
const linkLeads = computed(() => isOrganiser.value && tournament.value?.status === 'open')
const kind = computed(() => tournament.value && kinds.about(tournament.value.kind))
const terms = computed(() => {
  if (!tournament.value) return ''
  const { kind, system, seats, rounds, status, options, move_seconds } = tournament.value
  return [
    kinds.title(kind),
    SYSTEMS[system],
    status === 'open' && rounds && counted(rounds, 'round'),
    seats > 2 && `Tables of ${seats}`,
    paceOf({ options, move_seconds: move_seconds ?? undefined }),
    options.rated === true && 'Rated',
  ]
    .filter(Boolean)
    .join(' · ')
})

async function confirm(question: Question | null, command: Command, body?: { user: string }) {
  if (!question || (await questions.ask(question))) await send(command, body)
}
</script>

<template>
  <SitePage page="tournaments" :title="tournament?.name" :down="feed.down">
    <main v-if="tournament && session.known" class="space-y-3">
      <div class="px-1 sm:pt-2">
        <h1 class="font-display text-2xl font-bold wrap-anywhere sm:text-4xl">
          <bdi translate="no">{{ tournament.name }}</bdi>
        </h1>
        <p class="text-sm text-muted">
          {{ terms }} · <LinkedSentence :sentence="say`Run by ${tournament.organiser}`" class="inline-block" />
        </p>
        <p v-if="trouble" role="alert" class="text-sm text-danger">{{ trouble }}</p>
      </div>
      <NextStepPanel
        :tournament="tournament"
        :may-run="mayRun"
        :busy="busy"
        @join="send('join')"
        @start="confirm(beforeStarting(tournament), 'start')"
      />
      <div class="grid grid-cols-1 items-start gap-x-6 gap-y-3 md:grid-cols-[minmax(0,6fr)_minmax(0,5fr)]">
        <div class="space-y-3">
          <ShareTournament v-if="linkLeads" :id="tournament.id" title="Invite players" />
          <TournamentStandings
            :tournament="tournament"
            :may-remove="mayRun"
            @remove="confirm(beforeRemoving(tournament, $event), 'remove', { user: $event.id })"
          />
          <EnterBots
            v-if="mayRun && tournament.takes_players"
            :tournament="tournament"
            :busy="busy"
            @enter="send('enter', { user: $event.id })"
          />
        </div>
        <div class="space-y-3">
          <RoundPairings v-if="tournament.round" :tournament="tournament" />
          <ShareTournament
            v-if="!linkLeads"
            :id="tournament.id"
            :title="tournament.takes_players ? 'Invite players' : isOver ? 'Share the result' : 'Share the standings'"
          />
          <PushOffer v-if="isPlayer" />
          <HowItWorks :tournament="tournament" :class="{ 'md:mt-9': linkLeads }" />
          <div class="flex flex-wrap gap-2 *:grow">
            <button v-if="kind" class="button" @click="readingRules = true">Rules of the game</button>
            <RouterLink to="/tournaments" class="button">All tournaments</RouterLink>
            <button v-if="hasSay" class="button" @click="renaming = true">Rename</button>
            <button
              v-if="isPlayer || (!isOver && tournament.you === 'no_show')"
              class="button text-danger"
              @click="confirm(beforeLeaving(tournament, session.user?.id), 'leave')"
            >
              Leave the tournament
            </button>
            <button
              v-if="mayRun && tournament.takes_players"
              class="button text-danger"
              @click="confirm(beforeEnding(tournament), 'end')"
            >
              End the tournament
            </button>
          </div>
        </div>
      </div>
      <RenameDialog v-if="renaming" :name="tournament.name" :rename="rename" @close="renaming = false" />
      <RulesDialog
        v-if="kind && readingRules"
        :kind="tournament.kind"
        :about="kind"
        :move-seconds="tournament.move_seconds ?? undefined"
        @close="readingRules = false"
      />
    </main>
    <main v-else-if="missing" class="panel mt-4 p-8 text-center">
      <h1 class="font-display text-3xl font-bold">There is no such tournament</h1>
      <p class="mt-2 mb-6 text-muted">The link may be incomplete.</p>
      <RouterLink to="/tournaments" class="button button-main">All tournaments</RouterLink>
    </main>
    <main v-else class="p-8 text-center text-muted">
      <p role="status">{{ trouble ?? 'Looking…' }}</p>
    </main>
  </SitePage>
</template>
