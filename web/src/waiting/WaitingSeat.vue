<script setup lang="ts">
import { computed } from 'vue'
import { RouterLink } from 'vue-router'
import { useSession } from '@/account/session'
import { termsOf } from '@/games/catalogue'
import { userPath } from '@/navigation/addresses'
import type { Seat, User } from '@/protocol'
import { useTable } from '@/table/context'
import { presenceOf } from '@/table/presence'
import SeatAvatar from '@/table/SeatAvatar.vue'
import { nameAt, nameOf } from '@/words/names'
import PlayerName from '@/words/PlayerName.vue'
import { plain } from '@/words/sentence'
import { holderOf, standingAt } from './standing'

/** `barred`: the viewer may not choose this seat, because they were removed, or a tournament has placed the players. */
const { seat, barred } = defineProps<{ seat: Seat; barred: boolean }>()
defineEmits<{ sit: []; addBot: []; arrange: [user: User] }>()
const { snapshot } = useTable()
const session = useSession()

const you = computed(() => standingAt(snapshot.value, session.user?.id))
const role = computed(() => termsOf(snapshot.value.kind).seats?.[seat.seat])
const holder = computed(() => holderOf(seat))
const who = computed(() => (seat.reserved ? nameOf(seat.reserved) : nameAt(snapshot.value.seats, seat.seat)))
const isKept = computed(() => you.value.kept?.seat === seat.seat)
const note = computed(() => {
  const awaited = isKept.value ? 'Kept for you' : snapshot.value.tournament ? 'Not here yet' : 'Invited'
  const state = seat.user ? presenceOf(snapshot.value, seat.seat).text : awaited
  const isHost = holder.value?.id === snapshot.value.host?.id
  return [isHost && 'Host', !(isHost && state === 'Player') && state, role.value].filter(Boolean).join(' · ')
})
const mayTake = computed(() => {
  const { seated, kept, inviter } = you.value
  return !seated && !barred && !inviter && (kept ? isKept.value : !holder.value)
})
</script>

<template>
  <div
    :data-seat="seat.seat"
    class="flex items-center gap-2 rounded-full border p-1.5"
    :class="seat.user ? 'border-transparent bg-black/25' : 'border-dashed border-chalk/40'"
  >
    <SeatAvatar :seat="seat" />
    <div v-if="holder" class="mr-auto min-w-0 leading-tight">
      <PlayerName v-if="seat.bot" :who="who" cut />
      <RouterLink v-else :to="userPath(holder.id)" class="*:*:underline *:*:decoration-chalk/50">
        <PlayerName :who="who" cut />
      </RouterLink>
      <p class="text-xs" :class="{ 'font-semibold text-gold': !seat.connected }">{{ note }}</p>
    </div>
    <span v-else class="mr-auto max-sm:text-sm">{{ role ?? `Seat ${seat.seat + 1}` }} is free</span>
    <button
      v-if="mayTake"
      class="button button-gold rounded-full"
      :disabled="snapshot.you.role === 'observer'"
      @click="$emit('sit')"
    >
      {{ role ? `Join as ${role}` : 'Take this seat' }}
    </button>
    <button
      v-else-if="holder && you.isHost"
      class="button rounded-full"
      :aria-label="`Change ${plain([who])}’s seat`"
      aria-haspopup="dialog"
      @click="$emit('arrange', holder)"
    >
      Change
    </button>
    <button
      v-else-if="!seat.user && you.fills && !snapshot.rated"
      class="button rounded-full max-sm:px-3"
      @click="$emit('addBot')"
    >
      Give to a bot
    </button>
    <button v-else-if="seat.user && role && !you.seated && !you.kept" class="button rounded-full" disabled>
      Join as {{ role }}
    </button>
  </div>
</template>
