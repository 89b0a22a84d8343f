<script setup lang="ts">
import { computed, watch, watchEffect } from 'vue'
import PillChoice from '@/controls/PillChoice.vue'
import { useKey } from '@/table/keys'
import { tabStorage } from '@/net/storage'
import { useTable } from '@/table/context'

const SPEEDS = [1, 2, 4, 8]
const SPEED_KEY = 'facedown.war.speed'
const AUTO_PAUSE_MS = 500

const { snapshot, legal, pending, animating, speed, automatic: auto, act, tell } = useTable()
const turn = computed(() => legal.value.find((action) => action.type === 'play_turn'))

function play() {
  if (turn.value) act(turn.value)
}

useKey(' ', play)

watchEffect((onCleanup) => {
  if (!auto.value || !turn.value || animating.value) return
  const timer = setTimeout(play, AUTO_PAUSE_MS / speed.value)
  onCleanup(() => clearTimeout(timer))
})

speed.value = SPEEDS.find((choice) => String(choice) === tabStorage.get(SPEED_KEY)) ?? 1
watch(
  speed,
  (chosen, previous = 1) => {
    tabStorage.set(SPEED_KEY, String(chosen))
    if (chosen !== previous && snapshot.value.seats.some((seat) => seat.bot)) tell({ type: 'pace', speed: chosen })
  },
  { immediate: true },
)
</script>

<template>
  <div
    class="grid grid-cols-[auto_auto] items-center justify-between gap-x-4 gap-y-2 bg-black/25 px-3 py-2.5 sm:grid-cols-[1fr_auto_1fr] sm:px-5 short:py-1"
  >
    <button
      class="button button-gold col-span-2 h-11 rounded-full text-base sm:order-2 sm:col-span-1 sm:w-52"
      :aria-disabled="!turn"
      :aria-busy="pending !== null"
      aria-keyshortcuts="Space"
      @click="play"
    >
      <span v-if="pending" class="spinner" />
      Play turn
      <kbd
        v-if="!pending"
        aria-hidden="true"
        class="rounded border border-current/40 px-1.5 font-sans text-xs max-sm:hidden"
        >space</kbd
      >
    </button>
    <PillChoice v-model="speed" label="Speed" :choices="SPEEDS" unit="x" class="justify-self-start sm:order-1" />
    <label class="flex min-h-10 cursor-pointer items-center gap-2 justify-self-end text-sm font-semibold sm:order-3">
      <span class="leading-tight">
        Auto-play
        <small v-if="snapshot.move_seconds" class="block font-normal">while this page is open</small>
      </span>
      <span class="relative flex">
        <input
          v-model="auto"
          type="checkbox"
          role="switch"
          class="peer h-6 w-11 cursor-pointer appearance-none rounded-full border border-chalk/60 bg-black/30 transition-colors checked:bg-gold forced-colors:appearance-auto"
        />
        <span
          class="pointer-events-none absolute top-1 left-1 size-4 rounded-full bg-chalk transition peer-checked:translate-x-5 peer-checked:bg-coal forced-colors:hidden"
        />
      </span>
    </label>
  </div>
</template>
