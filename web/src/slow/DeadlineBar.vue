<script setup lang="ts">
import { computed } from 'vue'
import { useTicking } from '@/controls/ticking'
import { serverNow } from '@/net/clock'
import type { Snapshot } from '@/protocol'
import TimeLeft from '@/table/TimeLeft.vue'
import { isNear, slowPace } from '@/words/deadlines'
import { nameAt } from '@/words/names'
import PlayerName from '@/words/PlayerName.vue'
import NextGame from './NextGame.vue'

const { snapshot } = defineProps<{ snapshot: Snapshot; moveSeconds: number }>()

const yourTurn = computed(() => snapshot.legal.length > 0)
/** The viewer's own deadline, or else the first of the others'. A phase of fixed length has one for everybody. */
const timer = computed(() => {
  const all = snapshot.timers.toSorted((one, other) => Date.parse(one.ends_at) - Date.parse(other.ends_at))
  return all.find(({ seat }) => seat === snapshot.you.seat) ?? all[0]
})
const near = useTicking(() => yourTurn.value && timer.value !== undefined && isNear(timer.value, serverNow()), 1000)
</script>

<template>
  <section aria-label="Deadline" class="text-sm">
    <p
      class="flex h-9 min-w-0 flex-wrap content-center items-baseline justify-center gap-x-1 rounded-lg border px-2.5 leading-4 whitespace-nowrap max-lg:grow"
      :class="near ? 'border-transparent bg-[#a81f28] text-white' : 'border-line bg-panel'"
    >
      <template v-if="timer">
        <b v-if="near" aria-hidden="true">!</b>
        <template v-if="yourTurn">Your move is due</template>
        <template v-else-if="timer.seat === null">The round ends</template>
        <span v-else class="flex min-w-0">
          <PlayerName :who="nameAt(snapshot.seats, timer.seat)" cut class="max-w-28!" />’s move is due
        </span>
        {{ ' ' }}<TimeLeft :timer="timer" before-countdown="in " class="font-bold" />
      </template>
      <template v-else>{{ slowPace(moveSeconds) }}</template>
    </p>
    <NextGame :after="snapshot.id" class="min-h-9" :class="{ 'button-main': !yourTurn }" />
  </section>
</template>
