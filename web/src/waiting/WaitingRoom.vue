<script setup lang="ts">
import { computed, ref, shallowRef, watch } from 'vue'
import { RouterLink } from 'vue-router'
import { useSession } from '@/account/session'
import { lazyComponent } from '@/feedback/lazyComponent'
import { useQuestions } from '@/feedback/questions'
import { termsOf } from '@/games/catalogue'
import BotLevel from '@/kinds/BotLevel.vue'
import { useKinds } from '@/kinds/kinds'
import type { Level, Seat, User } from '@/protocol'
import { site } from '@/net/site'
import PushOffer from '@/push/PushOffer.vue'
import { useTable } from '@/table/context'
import InviteLink from '@/table/InviteLink.vue'
import { useSeating } from '@/table/seating'
import { slowPace } from '@/words/deadlines'
import { counted, listOf, plain, say, shortListOf } from '@/words/sentence'
import SentenceText from '@/words/SentenceText.vue'
import { isolated } from '@/words/text'
import { clockOf, timeControl } from '@/words/time'
import RoomPicture from './RoomPicture.vue'
import { goneBy, standingAt } from './standing'
import WaitingSeat from './WaitingSeat.vue'

const InviteDialog = lazyComponent('The list of people', () => import('./InviteDialog.vue'))
const ArrangeDialog = lazyComponent('The choice of seats', () => import('./ArrangeDialog.vue'))

const { snapshot, entries } = useTable()
const seating = useSeating(snapshot.value.id)
const session = useSession()
const questions = useQuestions()
const kinds = useKinds()

const kind = computed(() => kinds.find(snapshot.value.kind))
const observing = computed(() => snapshot.value.you.role === 'observer')
const observers = computed(() => listOf(snapshot.value.observers.map(({ name }) => ({ name }))))
const you = computed(() => standingAt(snapshot.value, session.user?.id))
const seated = computed(() => you.value.seated)
/** Anybody else has come for a seat, and gets the seats before the link. */
const isInside = computed(() => seated.value || you.value.isHost)
const free = computed(() => snapshot.value.seats.filter((seat) => !seat.user).length)
const hasEnough = computed(
  () => free.value > 0 && kind.value?.seat_counts.includes(snapshot.value.seats.length - free.value),
)
const invited = computed(() => snapshot.value.seats.flatMap(({ reserved }) => reserved ?? []))
const allReserved = computed(() => invited.value.length === free.value)
const refusals = computed(() => goneBy('declined', entries.value, snapshot.value.seats))
// A guest cannot talk at the table, so a bot has no way to give its reason.
const botDeclined = computed(() =>
  refusals.value.some(({ sentence }) => sentence.some((part) => typeof part !== 'string' && part.bot)),
)
const wasRemoved = computed(() =>
  goneBy('removed', entries.value, snapshot.value.seats).some(({ userId }) => userId === session.user?.id),
)
const heading = computed(() => {
  if (wasRemoved.value) return say`The host has taken you off this table`
  if (you.value.inviter) return say`${{ name: you.value.inviter.name }} invites you`
  if (!allReserved.value) return say`Waiting for ${counted(free.value, 'more player')}`
  const names = invited.value.map(({ id, name }) => ({ name: id === session.user?.id ? 'you' : name }))
  return say`Waiting for ${shortListOf(names)}`
})
const advice = computed(() => {
  const { host, rated } = snapshot.value
  const { fills, inviter, kept } = you.value
  if (wasRemoved.value) return say`You can watch, but need a new invitation to play.`
  if (inviter) return say`A seat is kept for you.`
  if (seated.value && allReserved.value) return say`The game starts as soon as they accept.`
  if (seated.value && fills && rated) return say`Invite people, or send the link.`
  if (seated.value && fills) return say`Invite people, send the link, or give a seat to a bot.`
  if (seated.value && rated && !hasEnough.value) return say`The game begins when the table is full.`
  if (seated.value && host) {
    const start = hasEnough.value ? 'starts it' : 'gives the free seats to bots'
    return say`The game begins when the table is full, or when the host, ${{ name: host.name }}, ${start}.`
  }
  if (observing.value) return say`You are an observer. The table appears here when the game starts.`
  const watches = watching.value || (allReserved.value && !kept)
  return watches ? say`You are watching. The table appears here when the game starts.` : say`Take a seat to play.`
})
const sides = computed(() => {
  const { kind, seats } = snapshot.value
  const partnerships = termsOf(kind).partnerships?.(seats.length)
  return partnerships?.map((numbers) => seats.filter(({ seat }) => numbers.includes(seat))) ?? [seats]
})

function titleOf(side: Seat[], index: number): string {
  if (sides.value.length === 1) return 'Seats'
  if (!seated.value) return index === 0 ? 'These play as partners' : 'Against these partners'
  return side.some(({ seat }) => seat === snapshot.value.you.seat) ? 'You and your partner' : 'Your opponents'
}

const clock = clockOf(snapshot.value.options)
const level = ref<Level>('easy')
const choseToWatch = ref(false)
const watching = computed(() => !seated.value && (choseToWatch.value || observing.value))
const inviting = ref(false)
watch(allReserved, () => (inviting.value = false))
const arranging = shallowRef<User | null>(null)

async function leave() {
  const { isHost, others } = you.value
  if (isHost && others.length) {
    const names = plain(shortListOf(others.map(({ name }) => ({ name: isolated(name) }))))
    const text = `You are the host, so the table closes for ${names} too.`
    if (!(await questions.ask({ title: 'Close this table?', text, choices: ['Close the table'], cancel: 'Stay' })))
      return
  }
  seating.leaveBeforeStart()
}
</script>

<template>
  <div class="w-full max-w-lg space-y-3 py-2">
    <RoomPicture />
    <div class="text-center" role="status">
      <h2 class="font-display text-2xl font-bold sm:text-3xl"><SentenceText :sentence="heading" /></h2>
      <p v-for="{ key, sentence } in refusals" :key="key" class="mt-1 text-lg font-semibold text-gold">
        <SentenceText :sentence="say`${sentence} the invitation.`" />
      </p>
      <p v-if="botDeclined" class="mt-1 text-sm">
        A bot declines when it has too many games, in all or with you, or does not play this one.
      </p>
      <p class="mt-1"><SentenceText :sentence="advice" /></p>
      <p class="mt-1 text-sm">
        <template v-if="snapshot.move_seconds">
          A slow game: {{ slowPace(snapshot.move_seconds) }}. You can close this page and come back.
        </template>
        <template v-else-if="clock">
          A live game. Each player has {{ timeControl(clock) }}{{ clock.increment ? ' a turn' : '' }}.
        </template>
        <template v-else>A live game, played in one sitting.</template>
      </p>
      <p v-if="snapshot.rated" class="mt-1 text-sm">Rated: the result counts for the standings.</p>
      <p v-if="snapshot.options.unlisted" class="mt-1 text-sm">
        Unlisted: only people with the link can find this table.
      </p>
    </div>
    <div v-if="you.inviter" class="flex gap-2">
      <button class="button button-gold flex-2" @click="seating.sit(you.kept?.seat)">Accept</button>
      <button class="button flex-1" @click="leave">Decline</button>
    </div>
    <!-- These come before the seats, a dozen of which would push them off the screen. -->
    <div v-if="you.fills" class="flex gap-2 *:flex-1 empty:hidden">
      <button v-if="!allReserved" class="button button-gold" @click="inviting = true">Invite people</button>
      <button v-if="seated && hasEnough" class="button button-gold" @click="seating.start">Start now</button>
    </div>
    <InviteLink v-if="isInside" />
    <div
      v-for="(side, index) in sides"
      :key="index"
      :class="{ 'rounded-[2rem] border border-chalk/30 p-1.5': sides.length > 1 }"
    >
      <h3 v-if="sides.length > 1" class="mb-1 text-center text-sm font-semibold">{{ titleOf(side, index) }}</h3>
      <ul class="space-y-2" :aria-label="titleOf(side, index)">
        <li v-for="seat in side" :key="seat.seat">
          <WaitingSeat
            :seat="seat"
            :barred="wasRemoved"
            @arrange="arranging = $event"
            @sit="seating.sit(seat.seat)"
            @add-bot="seating.addBot(seat.seat, level)"
          />
        </li>
      </ul>
    </div>
    <BotLevel
      v-if="you.fills && kind && !snapshot.rated && !(you.isHost && allReserved)"
      v-model="level"
      :kind="kind"
      class="pr-1.5 pl-3"
    />
    <div v-if="'observers' in snapshot.options" class="flex items-center gap-2.5 pr-1.5 pl-3 text-sm">
      <p class="mr-auto min-w-0">
        <template v-if="!snapshot.options.observers">This table allows no observers.</template>
        <template v-else>Observers see everything, so a player could watch from another browser.</template>
        <SentenceText v-if="observers.length" :sentence="say`Observing: ${observers}`" class="block" />
      </p>
      <button
        v-if="!seated"
        class="button rounded-full"
        :disabled="observing || !snapshot.options.observers"
        @click="seating.observe"
      >
        Join as observer
      </button>
    </div>
    <InviteLink v-if="!isInside" />
    <PushOffer v-if="seated && (snapshot.move_seconds || invited.length)" />
    <div class="flex flex-wrap justify-center gap-2">
      <RouterLink v-if="wasRemoved" to="/lobby" class="button button-gold">Go to the lobby</RouterLink>
      <template v-else-if="!allReserved && !you.inviter">
        <button v-if="!seated && !watching" class="button" @click="choseToWatch = true">Watch</button>
        <button v-if="session.user && !site.members_only" class="button" @click="seating.sitAsAnother">
          Sit as another player
        </button>
      </template>
      <button
        v-if="snapshot.you.role !== 'public' || you.isHost || (you.kept && !you.inviter)"
        class="button"
        @click="leave"
      >
        Leave the table
      </button>
    </div>
    <InviteDialog v-if="inviting" @close="inviting = false" />
    <ArrangeDialog v-if="arranging" :user="arranging" @close="arranging = null" />
  </div>
</template>
