<script setup lang="ts">
import { computed, ref } from 'vue'
import { useKinds } from '@/app/kinds'
import { useSession } from '@/app/session'
import PlayingCard from '@/cards/PlayingCard.vue'
import type { Level } from '@/protocol'
import { counted } from '@/words/sentence'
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
const seated = computed(() => snapshot.value.you.seat !== null)
const free = computed(() => snapshot.value.seats.filter((seat) => !seat.user).length)
const canStart = computed(
  () => seated.value && free.value > 0 && kind.value?.seat_counts.includes(snapshot.value.seats.length - free.value),
)
const level = ref<Level>('easy')
const choseToWatch = ref(false)
const watching = computed(() => !seated.value && (choseToWatch.value || snapshot.value.you.role === 'observer'))
</script>

<template>
  <div class="w-full max-w-lg space-y-4 py-4">
    <div class="flex justify-center -space-x-9" aria-hidden="true">
      <PlayingCard
        v-for="tilt in ['-rotate-12 mt-1', 'rotate-0', 'rotate-12 mt-1']"
        :key="tilt"
        :face="null"
        class="w-16 self-start"
        :class="tilt"
      />
    </div>
    <div class="text-center" role="status">
      <h2 class="font-display text-3xl font-bold">Waiting for {{ counted(free, 'more player') }}</h2>
      <p class="mt-1">
        <template v-if="seated">Send the link to a friend, or give a seat to a bot.</template>
        <template v-else-if="watching">You are watching. The table appears here when the game starts.</template>
        <template v-else>Take a seat to play.</template>
      </p>
    </div>
    <ul class="space-y-2" aria-label="Seats">
      <li v-for="seat in snapshot.seats" :key="seat.seat">
        <SeatPlate v-if="seat.user" :seat="seat.seat" />
        <div v-else class="flex items-center gap-2.5 rounded-full border border-dashed border-chalk/40 p-1.5">
          <SeatAvatar :seat="seat" />
          <span class="mr-auto">Seat {{ seat.seat + 1 }} is free</span>
          <button v-if="seated" class="button rounded-full" @click="seating.addBot(seat.seat, level)">
            Give to a bot
          </button>
          <button v-else class="button button-gold rounded-full" @click="seating.sit(seat.seat)">Take this seat</button>
        </div>
      </li>
    </ul>
    <label v-if="seated && kind && kind.bots.length > 1" class="flex items-center justify-end gap-2 text-sm">
      Bot level
      <select v-model="level" class="field capitalize">
        <option v-for="option in kind.bots" :key="option">{{ option }}</option>
      </select>
    </label>
    <InviteLink />
    <div class="flex flex-wrap justify-center gap-2">
      <button v-if="canStart" class="button button-gold" @click="seating.start">Start now</button>
      <button v-if="!seated && !watching" class="button" @click="choseToWatch = true">Watch</button>
      <button
        v-if="snapshot.options.observers && snapshot.you.role === 'public'"
        class="button"
        @click="seating.observe"
      >
        Observe, seeing everything
      </button>
      <button v-if="session.user" class="button" @click="seating.sitAsAnother">Sit as another player</button>
      <button v-if="snapshot.you.role !== 'public'" class="button" @click="seating.leave">Leave the table</button>
    </div>
  </div>
</template>
