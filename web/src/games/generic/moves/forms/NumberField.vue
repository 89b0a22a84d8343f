<script setup lang="ts">
import { computed, ref, watch } from 'vue'
import type { FormField } from '@/protocol'
import { figure } from '@/words/text'
import { useChoice } from '../choice'
import { misfit, readNumber } from './forms'

/** No more than these fit beside the slider on a phone. The greatest is always among them. */
const MOST_SUGGESTIONS = 5

/** `suggestions` has the numbers that the game suggests, each with its name if it has one. */
const { field, suggestions } = defineProps<{
  field: FormField
  title: string
  suggestions: Map<number, string | null | undefined>
}>()
const value = defineModel<number>({ required: true })
const { note } = useChoice()
const typed = ref(figure(value.value))
// The value can also be set from outside, by a hint.
watch(value, (now) => Object.is(now, readNumber(typed.value)) || (typed.value = figure(now)))
const problem = computed(() => misfit(value.value, field))

/** A comma is about half as wide as a digit. */
const width = computed(() => (figure(field.max!).length + String(field.max).length) / 2 + 1.5)

const suggested = computed(() => {
  const all = [...new Set([...suggestions.keys(), field.max!])].sort((a, b) => a - b)
  const last = Math.min(all.length, MOST_SUGGESTIONS) - 1
  return Array.from({ length: last + 1 }, (_, n) => all[Math.round((n * (all.length - 1)) / (last || 1))]!)
})

const nameOf = (number: number) => suggestions.get(number) ?? (number === field.max && number > 999 ? 'Max' : undefined)

function type(text: string) {
  typed.value = text
  value.value = readNumber(text)
  note.value = undefined
}
const set = (number: number) => type(figure(number))
const textOf = ({ target }: Event) => (target as HTMLInputElement).value
</script>

<template>
  <div class="flex max-w-full grow items-center justify-center gap-1">
    <button
      v-for="number in suggested"
      :key="number"
      type="button"
      :aria-pressed="number === value"
      :title="nameOf(number) && figure(number)"
      class="chip h-10 shrink-0 max-sm:px-1 max-sm:text-xs"
      @click="set(number)"
    >
      <bdi class="max-w-12 truncate sm:max-w-24">{{ nameOf(number) ?? figure(number) }}</bdi>
    </button>
    <input
      type="range"
      :aria-label="title"
      :min="field.min"
      :max="field.max"
      :step="field.step"
      :value="Number.isNaN(value) ? field.min : value"
      class="mx-1 h-10 w-12 min-w-0 grow in-[.many-forms]:w-24 accent-gold"
      @input="set(Number(textOf($event)))"
    />
    <input
      :value="typed"
      :aria-label="title"
      :aria-invalid="Boolean(problem)"
      :inputmode="field.min! < 0 ? 'text' : 'numeric'"
      autocomplete="off"
      class="field shrink-0 px-1 text-center text-base font-semibold aria-invalid:border-2 aria-invalid:border-dashed aria-invalid:border-danger"
      :style="{ width: `${width}ch` }"
      @focus="($event.target as HTMLInputElement).select()"
      @input="type(textOf($event))"
      @change="note = problem ? [problem] : undefined"
    />
  </div>
</template>
