<script setup lang="ts">
import { computed, onMounted, useTemplateRef } from 'vue'
import { useKey } from '@/table/keys'
import { useTable } from '@/table/context'
import SentenceText from '@/words/SentenceText.vue'
import { playsOf, sidesOf, varsOf } from '../model/deal'
import { lastPlaySentence, sideName } from '../model/wording'
import LaidOpen from './LaidOpen.vue'
import ScoreSheet from './ScoreSheet.vue'

const emit = defineEmits<{ close: [] }>()
const { snapshot, settled, playing, entries } = useTable()
const closer = useTemplateRef('closer')

const vars = computed(() => varsOf(snapshot.value))
const piles = computed(() =>
  sidesOf(snapshot.value).flatMap((side) => {
    const [faces, sum] = [vars.value.laid_open?.[side], vars.value.sheet.at(-1)?.[side]]
    return faces && sum ? { side, faces, sum } : []
  }),
)
const heading = computed(() => {
  const { sheet, score } = vars.value
  const standing = sidesOf(snapshot.value).map((side) => score[side])
  return sheet.length ? `After deal ${sheet.length}: ${standing.join(' to ')}` : 'No deal has been scored yet'
})
const closingPlay = computed(() => {
  const inUpdate = vars.value.sheet.length > varsOf(settled.value).sheet.length
  return inUpdate || snapshot.value.result || playsOf(snapshot.value) === 0 ? vars.value.last_play : null
})

useKey('Escape', () => emit('close'))
// A replay's own controls keep the focus.
onMounted(() => playing.value && closer.value?.focus({ preventScroll: true }))
</script>

<template>
  <section
    aria-label="Score sheet"
    class="absolute inset-0 z-30 flex animate-rise flex-col items-center justify-center gap-2 bg-felt-edge px-2 py-3 short:gap-1 short:py-1"
  >
    <h2 class="font-display text-xl font-bold lining-nums sm:text-2xl short:text-lg">{{ heading }}</h2>
    <div
      class="grid w-full items-start gap-x-6 gap-y-2 overflow-y-auto p-0.5 sm:px-4"
      :class="
        piles.length
          ? 'max-w-5xl grid-cols-1 md:grid-cols-[minmax(0,1fr)_23rem] short:grid-cols-[minmax(0,1fr)_21rem]'
          : 'max-w-md'
      "
      tabindex="0"
    >
      <div v-if="piles.length" class="space-y-2 sm:space-y-4">
        <LaidOpen
          v-for="{ side, faces, sum } in piles"
          :key="side"
          :who="sideName(snapshot, side)"
          :faces="faces"
          :sum="sum"
        />
        <p v-if="closingPlay" class="text-xs sm:text-sm">
          Last card: <SentenceText :sentence="lastPlaySentence(closingPlay, snapshot.seats, entries)" />
        </p>
      </div>
      <ScoreSheet />
    </div>
    <button ref="closer" class="button button-gold rounded-full px-8" @click="emit('close')">
      {{ playing ? 'Play on' : 'Back to the table' }}
    </button>
  </section>
</template>
