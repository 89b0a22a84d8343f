<script setup lang="ts">
import { computed, ref } from 'vue'
import { useKinds } from '@/app/kinds'
import { useSession } from '@/app/session'
import { pictureOf } from '@/games/catalogue'
import { termsOf } from '@/games/terms'
import BotLevel from '@/lobby/BotLevel.vue'
import type { Level } from '@/protocol'
import { counted, listOf, say } from '@/words/sentence'
import SentenceText from '@/words/SentenceText.vue'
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
      <h2 class="font-display text-3xl font-bold">Waiting for {{ counted(free, 'more player') }}</h2>
      <p class="mt-1">
        <template v-if="seated">Send the link to a friend, or give a seat to a bot.</template>
        <template v-else-if="observing">You are an observer. The table appears here when the game starts.</template>
        <template v-else-if="watching">You are watching. The table appears here when the game starts.</template>
        <template v-else>Take a seat to play.</template>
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
          <span class="mr-auto">{{ roles?.[seat.seat] ?? `Seat ${seat.seat + 1}` }} is free</span>
          <button v-if="seated" class="button rounded-full" @click="seating.addBot(seat.seat, level)">
            Give to a bot
          </button>
          <button v-else class="button button-gold rounded-full" :disabled="observing" @click="seating.sit(seat.seat)">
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
      <button v-if="!seated && !watching" class="button" @click="choseToWatch = true">Watch</button>
      <button v-if="session.user" class="button" @click="seating.sitAsAnother">Sit as another player</button>
      <button v-if="snapshot.you.role !== 'public'" class="button" @click="seating.leave">Leave the table</button>
    </div>
  </div>
</template>
