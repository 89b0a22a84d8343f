<script setup lang="ts">
import { computed } from 'vue'
import { useSession } from '@/account/session'
import { termsOf } from '@/games/catalogue'
import { useKinds } from '@/kinds/kinds'
import { countdownOf, deadlineOf, freeSeats, isInvited, isTurnOf, seatOf } from '@/people/summary'
import type { Summary } from '@/protocol'
import { hasNoSay } from '@/protocol/status'
import { slowPace } from '@/words/deadlines'
import { phaseTitle } from '@/words/narration'
import { verdict } from '@/words/outcome'
import { counted, listOf, plain, say, shortListOf } from '@/words/sentence'
import SentenceText from '@/words/SentenceText.vue'
import { clockOf, timeControl } from '@/words/time'
import AwayCountdown from './AwayCountdown.vue'
import DeadlineText from './DeadlineText.vue'
import { linkedNameAt } from './linkedNames'
import LinkedSentence from './LinkedSentence.vue'
import RowLink from './RowLink.vue'
import RowText from './RowText.vue'

const { game } = defineProps<{ game: Summary }>()
const kinds = useKinds()
const session = useSession()
const MOST_OBSERVERS_NAMED = 3
const BADGES = { waiting: 'Open', playing: 'Playing', finished: 'Finished' }
const LOOKS = {
  waiting: 'bg-accent text-on-accent',
  playing: 'bg-accent/12 text-accent',
  finished: 'bg-muted/10 text-muted',
}
const terms = termsOf(game.kind)

const ownSeat = computed(() => seatOf(game, session.user))
const countdown = computed(() => countdownOf(game, session.user))
const deadline = computed(() => game.move_seconds && deadlineOf(game, session.user))
const yourTurn = computed(() => isTurnOf(game, session.user))
const invitesYou = computed(() => isInvited(game, session.user))
const names = (seats: number[]) => shortListOf(seats.map((seat) => linkedNameAt(game.seats, seat)))
const taken = computed(() => game.seats.filter(({ user }) => user).map(({ seat }) => seat))
const players = computed(() => {
  if (!terms.seats) return names(taken.value)
  return taken.value.flatMap(
    (seat, index) => say`${index ? ' and ' : ''}${names([seat])} (${terms.seats?.[seat] ?? ''})`,
  )
})
const observers = computed(() => {
  if (game.observers.length > MOST_OBSERVERS_NAMED) return say` · ${counted(game.observers.length, 'observer')}`
  return game.observers.length ? say` · Observed by ${listOf(game.observers.map(({ name }) => ({ name })))}` : []
})
const badge = computed(() => {
  if (yourTurn.value) return 'Your turn'
  if (invitesYou.value) return 'Invited'
  if (game.tournament && game.status === 'waiting' && !game.phase) return 'Starting'
  if (game.phase) return phaseTitle(game.phase)
  return terms.statuses?.[game.status] ?? BADGES[game.status]
})
const free = computed(() => freeSeats(game))
const clock = clockOf(game.options)
const state = computed(() => {
  if (game.result) return verdict(game.result, game.seats)
  const own = game.seats[ownSeat.value ?? -1]
  if (hasNoSay(own)) return say`You are out`
  if (own?.stand_in) return say`A bot is playing for you`
  if (invitesYou.value) return say`A seat is kept for you`
  const invited = game.seats.flatMap(({ reserved }) => (reserved ? { name: reserved.name } : []))
  if (invited.length && !free.value) return say`Waiting for ${listOf(invited)}`
  if (game.status === 'waiting') return free.value ? say`${counted(free.value, 'free seat')}` : say`A player is away`
  if (game.active?.length && !yourTurn.value) return say`Waiting for ${names(game.active)}`
  return say`In progress`
})
const verb = computed(() => {
  if (game.status === 'finished') return 'View'
  if (ownSeat.value !== null && game.move_seconds) return yourTurn.value ? 'Play' : 'View'
  if (ownSeat.value !== null) return 'Return'
  if (invitesYou.value) return 'Answer'
  return free.value ? 'Join' : 'Watch'
})
const opened = computed(() => {
  const date = new Date(game.created_at)
  const today = date.toDateString() === new Date().toDateString()
  return date.toLocaleString(undefined, today ? { timeStyle: 'short' } : { dateStyle: 'medium' })
})
</script>

<template>
  <li class="group relative flex items-center gap-3 px-3 py-2 sm:px-4">
    <RowText :game="game" :badge="badge" :look="yourTurn || invitesYou ? 'bg-gold text-coal' : LOOKS[game.status]">
      <template #players><LinkedSentence :sentence="players" class="text-sm" /></template>
      <template v-if="terms.detail">{{ terms.detail(game.options) }} · </template>
      <template v-if="game.move_seconds">{{ slowPace(game.move_seconds) }} · </template>
      <template v-else-if="clock">{{ timeControl(clock) }} · </template>
      <SentenceText :sentence="[...state, ...observers]" />
      <!-- In a slow game, a date would be taken for the deadline. -->
      <template v-if="!game.move_seconds || game.result">
        · <time :datetime="game.created_at">{{ opened }}</time>
      </template>
      <template #more>
        <AwayCountdown v-if="countdown" :countdown="countdown" class="block text-sm font-semibold" />
        <DeadlineText v-if="deadline" :timer="deadline" class="block text-sm" />
      </template>
    </RowText>
    <RowLink :id="game.id" :verb="verb" :about="`${kinds.title(game.kind)}, ${plain(players)}`" />
  </li>
</template>
