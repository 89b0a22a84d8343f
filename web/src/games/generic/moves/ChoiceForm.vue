<script setup lang="ts">
import { computed, reactive, useId } from 'vue'
import { useTable } from '@/table/context'
import CardText from '@/words/CardText.vue'
import { readsAsDice } from '../model/pieces'
import { fieldTitle, formatChoice, titleOf } from '../model/wording'
import DieFace from '../pieces/DieFace.vue'
import { narrowed, type Offer } from './offers'

const MOST_CHIPS = 6
const MOST_LETTERS = 24

/** `offers` are all of one type. `dice` says that the game has dice, so a choice of face can show pips. */
const { offers, dice } = defineProps<{ offers: Offer[]; dice: boolean }>()
const { snapshot, act } = useTable()
const id = useId()
const wishes = reactive<Record<string, string>>({})
const rule = computed(() => offers[0]!.rule)
const form = computed(() =>
  narrowed(
    offers.map(({ action }) => action),
    offers[0]!.fields,
    wishes,
  ),
)
type Row = (typeof form.value.rows)[number]

const text = (field: string, value: string) => formatChoice(JSON.parse(value), field, snapshot.value.seats)
const hasPips = ({ field, all }: Row) => dice && readsAsDice(field, all)
const hasChips = ({ field, all }: Row) =>
  all.length <= MOST_CHIPS && all.map((value) => text(field, value)).join('').length <= MOST_LETTERS
const neighbour = ({ possible, chosen }: Row, by: number) => possible[possible.indexOf(chosen) + by]
const nudge = (row: Row, by: number) => (wishes[row.field] = neighbour(row, by) ?? row.chosen)
</script>

<template>
  <form
    :aria-label="titleOf(rule)"
    class="flex max-w-full flex-wrap items-center justify-center gap-x-3 gap-y-1.5 rounded-2xl bg-black/25 p-1.5 pl-3 max-sm:contents"
    @submit.prevent="act(form.action)"
  >
    <div
      v-for="row in form.rows"
      :key="row.field"
      :role="hasChips(row) ? 'radiogroup' : undefined"
      :aria-labelledby="hasChips(row) ? `${id}-${row.field}` : undefined"
      class="flex max-w-full flex-wrap items-center justify-center gap-1"
    >
      <span :id="`${id}-${row.field}`" class="mr-1 text-xs">{{ fieldTitle(rule, row.field) }}</span>
      <template v-if="hasChips(row)">
        <label
          v-for="value in row.all"
          :key="value"
          class="relative grid h-9 min-w-9 place-content-center rounded-lg border border-chalk/40 text-sm font-semibold outline-offset-2 has-checked:border-gold has-checked:bg-gold has-checked:text-coal has-focus-visible:outline-2 has-focus-visible:outline-chalk has-disabled:opacity-30"
        >
          <input
            type="radio"
            :name="`${id}-${row.field}`"
            :aria-label="text(row.field, value)"
            :checked="value === row.chosen"
            :disabled="!row.possible.includes(value)"
            class="absolute inset-0 z-10 size-full opacity-0 enabled:cursor-pointer"
            @change="wishes[row.field] = value"
          />
          <span v-if="hasPips(row)" class="size-6.5"><DieFace :value="Number(value)" /></span>
          <bdi v-else class="px-2"><CardText :text="text(row.field, value)" /></bdi>
        </label>
      </template>
      <template v-else>
        <template v-for="by in [-1, 0, 1]" :key="by">
          <select
            v-if="by === 0"
            :aria-labelledby="`${id}-${row.field}`"
            :value="row.chosen"
            class="field h-9 max-w-52 px-2 font-semibold"
            @change="wishes[row.field] = ($event.target as HTMLSelectElement).value"
          >
            <option v-for="value in row.possible" :key="value" :value="value">{{ text(row.field, value) }}</option>
          </select>
          <button
            v-else-if="Number.isFinite(Number(row.chosen))"
            type="button"
            :aria-label="`${fieldTitle(rule, row.field)}: ${by < 0 ? 'less' : 'more'}`"
            :aria-disabled="!neighbour(row, by)"
            class="button size-9 min-h-0 px-0 text-lg"
            @click="nudge(row, by)"
          >
            {{ by < 0 ? '−' : '+' }}
          </button>
        </template>
      </template>
    </div>
    <button class="button button-gold">{{ titleOf(rule) }}</button>
  </form>
</template>
