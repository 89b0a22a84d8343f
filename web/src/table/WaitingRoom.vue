<script setup lang="ts">
import { computed, ref } from 'vue'
import { useKinds } from '@/app/kinds'
import { useSession } from '@/app/session'
import { pictureOf } from '@/games/catalogue'
import { termsOf } from '@/games/terms'
import BotLevel from '@/lobby/BotLevel.vue'
import type { Level, Seat } from '@/protocol'
import { counted, listOf, say } from '@/words/sentence'
import SentenceText from '@/words/SentenceText.vue'
import { clockOf, timeControl } from '@/words/time'
import { useTable } from './context'
import InviteLink from './InviteLink.vue'
import SeatAvatar from './SeatAvatar.vue'
import { useSeating } from './seating'
import SeatPlate from './SeatPlate.vue'

const { snapshot } = useTable()
const seating = useSeating(snapshot.value.id)
const session = useSession()
const kinds = useKinds()

const kind = computed(() => kinds.find(snapshot.value.kind))
const picture = pictureOf(snapshot.value.kind)
const roles = termsOf(snapshot.value.kind).seats
const observing = computed(() => snapshot.value.you.role === 'observer')
const observers = computed(() => listOf(snapshot.value.observers.map(({ name }) => ({ name }))))
const seated = computed(() => snapshot.value.you.seat !== null)
const free = computed(() => snapshot.value.seats.filter((seat) => !seat.user).length)
const canStart = computed(
  () => seated.value && free.value > 0 && kind.value?.seat_counts.includes(snapshot.value.seats.length - free.value),
)
const invited = computed(() => snapshot.value.seats.flatMap(({ reserved }) => reserved ?? []))
const isMine = (seat: Seat) => seat.reserved !== undefined && seat.reserved.id === session.user?.id
const allReserved = computed(() => invited.value.length === free.value)
const awaited = computed(() =>
  allReserved.value
    ? listOf(invited.value.map(({ id, name }) => ({ name: id === session.user?.id ? 'you' : name })))
    : counted(free.value, 'more player'),
)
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
    <ul class="space-y-2" aria-label="Seats">
      <li v-for="seat in snapshot.seats" :key="seat.seat">
        <SeatPlate v-if="seat.user" :seat="seat.seat">
          <span v-if="roles && seated" class="ml-auto font-semibold">{{ roles[seat.seat] }}</span>
          <button v-else-if="roles" class="button -mr-2.5 ml-auto rounded-full" disabled>
            Join as {{ roles[seat.seat] }}
          </button>
        </SeatPlate>
        <div v-else class="flex items-center gap-2.5 rounded-full border border-dashed border-chalk/40 p-1.5">
          <SeatAvatar :seat="seat" />
          <SentenceText
            v-if="seat.reserved"
            class="mr-auto min-w-0"
            :sentence="say`Kept for ${isMine(seat) ? 'you' : { name: seat.reserved.name }}`"
          />
          <span v-else class="mr-auto">{{ roles?.[seat.seat] ?? `Seat ${seat.seat + 1}` }} is free</span>
          <button v-if="seated" class="button rounded-full" @click="seating.addBot(seat.seat, level)">
            Give to a bot
          </button>
          <button
            v-else-if="!seat.reserved || isMine(seat)"
            class="button button-gold rounded-full"
            :disabled="observing"
            @click="seating.sit(seat.seat)"
          >
            {{ roles ? `Join as ${roles[seat.seat]}` : 'Take this seat' }}
          </button>
        </div>
      </li>
    </ul>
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
        Leave the table
      </button>
    </div>
  </div>
</template>
