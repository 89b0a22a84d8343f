<script setup lang="ts">
import { computed, ref, watchEffect } from 'vue'
import TimeLeft from '@/table/TimeLeft.vue'
import { serverNow } from '@/net/clock'
import { useTable } from '@/table/context'
import InviteLink from '@/table/InviteLink.vue'
import { useSeating } from '@/table/seating'
import { colour } from './model/points'

const { settled, recorded, tell } = useTable()
const seating = useSeating(settled.value.id)
const you = computed(() => settled.value.you)
const missing = computed(() => settled.value.seats.filter(({ user, connected }) => !user || !connected))
const free = computed(() => (recorded ? [] : missing.value.filter(({ user }) => !user)))
const claim = computed(() => settled.value.timers.find(({ kind, seat }) => kind === 'claim' && seat === you.value.seat))

const claimable = ref(false)
watchEffect((onCleanup) => {
  claimable.value = false
  if (!claim.value) return
  const timer = setTimeout(() => (claimable.value = true), Date.parse(claim.value.ends_at) - serverNow())
  onCleanup(() => clearTimeout(timer))
})
</script>

<template>
  <section aria-label="Paused" class="space-y-2 rounded-xl bg-black/25 p-3 text-sm">
    <h2 class="font-display text-lg leading-tight font-bold">The game is paused</h2>
    <p v-for="{ seat, user } in missing" :key="seat">
      <span v-if="user">{{ colour(seat) }} is away. The seat is held, and play goes on when they return.</span>
      <span v-else>{{ colour(seat) }}’s seat is free. Whoever takes it inherits the board.</span>
    </p>
    <InviteLink v-if="free.length && you.seat !== null" />
    <div class="flex flex-wrap gap-2 *:grow *:px-2">
      <template v-for="{ seat } in free" :key="seat">
        <button v-if="you.role === 'public'" class="button button-gold" @click="seating.sit(seat)">
          Join as {{ colour(seat) }}
        </button>
        <button v-else-if="you.role === 'player'" class="button" @click="seating.addBot(seat, 'easy')">
          Give to a bot
        </button>
      </template>
      <button v-if="claim && claimable" class="button button-gold" @click="tell({ type: 'claim' })">
        Claim the win
      </button>
      <p v-else-if="claim" class="self-center text-center">
        Claim the win in <TimeLeft :timer="claim" class="font-bold" />
      </p>
    </div>
  </section>
</template>
