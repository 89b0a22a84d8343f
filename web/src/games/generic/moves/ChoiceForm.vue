<script setup lang="ts">
import { computed, ref, useId, watch } from 'vue'
import { useTable } from '@/table/context'
import { hasDice, readsAsDice } from '../model/pieces'
import { titleOf } from '../model/wording'
import DieFace from '../pieces/DieFace.vue'
import { captionOf, fieldLabel, valueText } from './captions'
import { useChoice } from './choice'
import MoveButton from './MoveButton.vue'
import { narrowed, wishing } from './narrowing'
import type { Offer } from './offers'
import ValueText from './ValueText.vue'

const MOST_CHIPS = 6
const MOST_LETTERS = 24

/** Listed actions of one type, which are too many for a button each. */
const { offers } = defineProps<{ offers: Offer[] }>()
const { act } = useTable()
const { rules, asked, advice } = useChoice()
const id = useId()
const wishes = ref<Record<string, string>>({})
const context = computed(() => ({ rules, snapshot: asked.value.snapshot }))
const actions = computed(() => offers.map(({ action }) => action))
const form = computed(() => narrowed(actions.value, offers[0]!.fields, wishes.value))
const offer = computed(() => offers[actions.value.indexOf(form.value.action)]!)
type Row = (typeof form.value.rows)[number]

const text = (field: string, value: string) => valueText(offer.value, field, JSON.parse(value), context.value)
const hasPips = ({ field, all }: Row) =>
  offer.value.look.label?.includes(`{${field}:die}`) || (hasDice(rules) && readsAsDice(field, all))
const isAmount = (row: Row) => row.numeric && text(row.field, row.chosen) === row.chosen && !hasPips(row)
const hasChips = (row: Row) =>
  offer.value.look.fields?.[row.field]?.picks === 'option' ||
  (!isAmount(row) &&
    row.all.length <= MOST_CHIPS &&
    row.all.map((value) => text(row.field, value)).join('').length <= MOST_LETTERS)
const neighbour = ({ all, chosen }: Row, by: number) => all[all.indexOf(chosen) + by]

function wish({ field }: Row, value: string | undefined) {
  if (value) wishes.value = wishing(actions.value, offer.value.fields, wishes.value, field, value)
}

watch(
  advice,
  (action) => {
    if (action?.type !== offer.value.rule.type) return
    wishes.value = Object.fromEntries(offer.value.fields.map((field) => [field, JSON.stringify(action[field] ?? null)]))
  },
  { immediate: true },
)
</script>

<template>
  <form :aria-label="titleOf(offer.rule)" class="move-form" @submit.prevent>
    <div class="move-fields">
      <div
        v-for="row in form.rows"
        :key="row.field"
        :role="hasChips(row) ? 'radiogroup' : 'group'"
        :aria-label="fieldLabel(offer, row.field)"
        class="flex max-w-full flex-wrap items-center justify-center sm:gap-1"
      >
        <span
          v-if="!hasPips(row)"
          aria-hidden="true"
          class="mr-1 text-xs"
          :class="{ 'max-sm:hidden': offer.look.label || form.rows.some(hasPips) }"
          >{{ fieldLabel(offer, row.field) }}</span
        >
        <template v-if="hasChips(row)">
          <label
            v-for="value in row.all"
            :key="value"
            class="relative grid h-10 min-w-8 place-content-center rounded-lg text-sm font-semibold outline-offset-2 has-checked:bg-gold has-checked:text-coal has-focus-visible:outline-2 has-focus-visible:outline-chalk sm:min-w-10"
            :class="{ 'm-0.5 border border-chalk/40': !hasPips(row) }"
          >
            <input
              type="radio"
              :name="`${id}-${row.field}`"
              :aria-label="text(row.field, value)"
              :checked="value === row.chosen"
              class="absolute inset-0 z-10 size-full cursor-pointer opacity-0"
              @change="wish(row, value)"
            />
            <span v-if="hasPips(row)" class="size-7 sm:size-8"><DieFace :value="Number(value)" /></span>
            <ValueText v-else :offer="offer" :field="row.field" :value="JSON.parse(value)" />
          </label>
        </template>
        <template v-for="by in [-1, 0, 1]" v-else :key="by">
          <select
            v-if="by === 0"
            :aria-label="fieldLabel(offer, row.field)"
            :value="row.chosen"
            class="field max-w-52 px-2 text-base font-semibold"
            :class="{ 'min-w-9 appearance-none px-1! text-center': isAmount(row) }"
            @change="wish(row, ($event.target as HTMLSelectElement).value)"
          >
            <option v-for="value in row.all" :key="value" :value="value">{{ text(row.field, value) }}</option>
          </select>
          <button
            v-else-if="isAmount(row)"
            type="button"
            :aria-label="`${fieldLabel(offer, row.field)}: ${by < 0 ? 'less' : 'more'}`"
            :aria-disabled="!neighbour(row, by)"
            class="button mx-0.5 w-7.5 bg-black/25 px-0 text-lg sm:w-10"
            @click="wish(row, neighbour(row, by))"
          >
            {{ by < 0 ? '−' : '+' }}
          </button>
        </template>
      </div>
    </div>
    <MoveButton
      :caption="captionOf(offer, context, [])"
      :tone="offer.look.tone"
      :action="offer.action"
      @press="act(offer.action)"
    />
  </form>
</template>
