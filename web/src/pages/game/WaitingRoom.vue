<script setup lang="ts">
import { computed, ref } from 'vue'
import { useSession } from '@/account/session'
import { pictureOf, termsOf } from '@/games/catalogue'
import BotLevel from '@/kinds/BotLevel.vue'
import { useKinds } from '@/kinds/kinds'
import type { Level, Seat } from '@/protocol'
import { useTable } from '@/table/context'
import InviteLink from '@/table/InviteLink.vue'
import { useSeating } from '@/table/seating'
import { counted, listOf, say } from '@/words/sentence'
import SentenceText from '@/words/SentenceText.vue'
import { clockOf, timeControl } from '@/words/time'
import WaitingSeat from './WaitingSeat.vue'

const { snapshot, entries } = useTable()
const seating = useSeating(snapshot.value.id)
const session = useSession()
const kinds = useKinds()

const kind = computed(() => kinds.find(snapshot.value.kind))
const picture = pictureOf(snapshot.value.kind)
const observing = computed(() => snapshot.value.you.role === 'observer')
const observers = computed(() => listOf(snapshot.value.observers.map(({ name }) => ({ name }))))
const seated = computed(() => snapshot.value.you.seat !== null)
const free = computed(() => snapshot.value.seats.filter((seat) => !seat.user).length)
const canStart = computed(
  () => seated.value && free.value > 0 && kind.value?.seat_counts.includes(snapshot.value.seats.length - free.value),
)
const invited = computed(() => snapshot.value.seats.flatMap(({ reserved }) => reserved ?? []))
const isMine = (seat: Seat) => seat.reserved !== undefined && seat.reserved.id === session.user?.id
const invitedByAnother = computed(
  () => snapshot.value.seats.some(isMine) && snapshot.value.seats.some(({ user, bot }) => user && !bot),
)
const allReserved = computed(() => invited.value.length === free.value)
const awaited = computed(() =>
  allReserved.value
    ? listOf(invited.value.map(({ id, name }) => ({ name: id === session.user?.id ? 'you' : name })))
    : counted(free.value, 'more player'),
)
/** The log's lines about people who declined a seat that was kept for them, and did not take another seat. */
const refusals = computed(() => {
  const isSeated = (name: string) => snapshot.value.seats.some(({ user }) => user?.name === name)
  return entries.value.filter(
    ({ topic, sentence }) =>
      topic === 'declined' && !sentence.some((part) => typeof part !== 'string' && isSeated(part.name)),
  )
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
</script>

<template>
  <div class="w-full max-w-lg space-y-3 py-2">
    <div class="isolate grid h-24 place-content-center" aria-hidden="true">
      <component :is="picture" class="scale-65" />
    </div>
    <div class="text-center" role="status">
      <h2 class="font-display text-3xl font-bold"><SentenceText :sentence="say`Waiting for ${awaited}`" /></h2>
      <template v-if="!allReserved">
        <p v-for="{ key, sentence } in refusals" :key="key" class="mt-1 text-lg font-semibold text-gold">
          <SentenceText :sentence="say`${sentence} the invitation.`" />
        </p>
      </template>
      <p class="mt-1">
        <template v-if="seated && allReserved">The game starts as soon as they accept.</template>
        <template v-else-if="seated">Send the link to a friend, or give a seat to a bot.</template>
        <template v-else-if="observing">You are an observer. The table appears here when the game starts.</template>
        <template v-else-if="watching || (allReserved && !snapshot.seats.some(isMine))"
          >You are watching. The table appears here when the game starts.</template
        >
        <template v-else>Take a seat to play.</template>
      </p>
      <p v-if="clock" class="mt-1 text-sm">
        Each player has {{ timeControl(clock) }}{{ clock.increment ? ' a turn' : '' }}.
      </p>
      <p v-if="snapshot.options.unlisted" class="mt-1 text-sm">
        Unlisted: only people with the link can find this table.
      </p>
    </div>
    <div
      v-for="(side, index) in sides"
      :key="index"
      :class="{ 'rounded-[2rem] border border-chalk/30 p-1.5': sides.length > 1 }"
    >
      <h3 v-if="sides.length > 1" class="mb-1 text-center text-sm font-semibold">{{ titleOf(side, index) }}</h3>
      <ul class="space-y-2" :aria-label="titleOf(side, index)">
        <li v-for="seat in side" :key="seat.seat">
          <WaitingSeat :seat="seat" @sit="seating.sit(seat.seat)" @add-bot="seating.addBot(seat.seat, level)" />
        </li>
      </ul>
    </div>
    <BotLevel v-if="seated && kind" v-model="level" :levels="kind.bots" class="pr-1.5 pl-3" />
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
    <InviteLink />
    <div class="flex flex-wrap justify-center gap-2">
      <button v-if="canStart" class="button button-gold" @click="seating.start">Start now</button>
      <button v-if="!seated && !watching && !allReserved" class="button" @click="choseToWatch = true">Watch</button>
      <button v-if="session.user && !allReserved" class="button" @click="seating.sitAsAnother">
        Sit as another player
      </button>
      <button
        v-if="snapshot.you.role !== 'public' || snapshot.seats.some(isMine)"
        class="button"
        @click="seating.leave"
      >
        {{ invitedByAnother ? 'Decline' : 'Leave the table' }}
      </button>
    </div>
  </div>
</template>
