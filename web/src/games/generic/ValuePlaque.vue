<script setup lang="ts">
import { computed } from 'vue'
import { useTable } from '@/table/context'
import CardText from '@/words/CardText.vue'
import { namesSeat } from '@/words/narration'
import type { Sentence } from '@/words/sentence'
import SentenceText from '@/words/SentenceText.vue'
import { isBoard, type Plaque, squareKey } from './model/layout'
import { readsAsDice } from './model/pieces'
import { formatValue, humanize, isRecord } from './model/wording'
import ChoiceMark from './moves/ChoiceMark.vue'
import DieFace from './pieces/DieFace.vue'

const LARGE_UP_TO = 14

/** `dice` says that the game has dice, so a roll or a face can show pips. `text` takes the value's place. */
const { plaque, dice } = defineProps<{ plaque: Plaque; dice: boolean; text?: Sentence }>()
const { snapshot } = useTable()
const board = computed(() => (isBoard(plaque.value) ? plaque.value : null))

/** A dict shows one figure for each key. */
const figures = computed(() => {
  const { name, value } = plaque
  const keyed = isRecord(value) && Object.keys(value).length > 0
  return Object.entries(keyed ? value : { [name.split('.')[0]!]: value }).map(([key, inner]) => ({
    title: keyed && !namesSeat(key) ? humanize(key) : '',
    text: formatValue(inner, key, snapshot.value.seats),
    pips: dice && readsAsDice(key, [inner].flat()) ? [inner].flat() : null,
  }))
})

function written(square: unknown): string {
  if (square === true) return '●'
  return square || square === 0 ? formatValue(square) : ''
}
</script>

<template>
  <div
    role="group"
    :aria-label="plaque.label"
    class="max-w-full text-center leading-tight"
    :style="{ '--figure': plaque.owner === null ? '1.5rem' : '0.875rem' }"
  >
    <div v-if="board" class="board" :style="{ '--columns': board[0]!.length }">
      <template v-for="(squares, row) in board" :key="row">
        <div
          v-for="(square, column) in squares"
          :key="column"
          class="@container relative aspect-square rounded-sm bg-black/25"
        >
          <span class="absolute inset-0 grid place-content-center overflow-hidden text-[55cqw] font-bold">
            <CardText :text="written(square)" />
          </span>
          <ChoiceMark
            :target="squareKey(plaque.name, row, column)"
            :name="`row ${row + 1}, column ${column + 1}`"
            class="ring-1! ring-inset hover:bg-gold/30"
          />
        </div>
      </template>
    </div>
    <p v-if="board" aria-hidden="true" class="mt-1 text-xs">{{ plaque.label }}</p>
    <div
      v-else
      :class="
        plaque.owner === null ? 'min-w-14 rounded-xl bg-black/25 px-2.5 py-1' : 'flex flex-wrap items-center gap-x-1'
      "
    >
      <bdi aria-hidden="true" class="short-label text-xs">{{ plaque.label }}</bdi>
      <SentenceText v-if="text" :sentence="text" class="font-bold wrap-anywhere text-gold" />
      <div v-else class="flex flex-wrap items-start justify-center gap-x-3">
        <p v-for="({ title, text, pips }, index) in figures" :key="index" class="max-w-64">
          <span
            v-if="pips"
            role="img"
            :aria-label="text"
            class="flex flex-wrap justify-center gap-0.5 py-[calc(var(--figure)/8)]"
          >
            <span v-for="(value, at) in pips" :key="at" class="size-(--figure)"><DieFace :value="value" /></span>
          </span>
          <bdi
            v-else
            class="block font-bold wrap-anywhere text-gold"
            :class="text.length > LARGE_UP_TO ? 'text-sm' : 'font-display text-(length:--figure)'"
            ><CardText :text="text"
          /></bdi>
          <span v-if="title" class="block text-xs">{{ title }}</span>
        </p>
      </div>
    </div>
  </div>
</template>

<style scoped>
.board {
  display: grid;
  grid-template-columns: repeat(var(--columns), minmax(0, max(var(--size) * var(--scale) * 0.5, 1.5rem)));
  gap: 2px;
}
</style>
