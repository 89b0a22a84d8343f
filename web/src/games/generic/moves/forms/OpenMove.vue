<script setup lang="ts">
import { computed, reactive, watch } from 'vue'
import type { Form } from '@/protocol'
import { useTable } from '@/table/context'
import type { Spread } from '../../model/layout'
import { fieldSchema, titleOf } from '../../model/wording'
import ArrangementField from './ArrangementField.vue'
import { captionOf, fieldLabel, labelAmong, pieceText, shortfall, valueText } from '../captions'
import { useChoice } from '../choice'
import { initialValue, isFixed, isList, isSample, misfit, same } from './forms'
import MoveButton from '../MoveButton.vue'
import NumberField from './NumberField.vue'
import { following, type Offer } from '../offers'
import SeveralField from './SeveralField.vue'

/** The controls for an open move. The server judges what is sent, and says why if it refuses. */
const { offer } = defineProps<{ offer: Offer; spreads: Spread[] }>()
const { act } = useTable()
const { rules, asked, left, ways, waysOf, arrangement, held, pending, advice, cancel } = useChoice()
const { type } = offer.rule
const context = computed(() => ({ rules, snapshot: asked.value.snapshot }))
const text = (name: string, value: unknown) => valueText(offer, name, value, context.value)

const progress = computed(() => left.value.find((each) => each.offer === offer) ?? following([offer], [])[0]!)
const samples = computed(() => {
  const { labels, suggestions } = asked.value.snapshot.guide ?? {}
  return asked.value.legal.flatMap((action, at) =>
    isSample(action, offer.form!) ? { action, label: labels?.[at], suggestion: suggestions?.[at] } : [],
  )
})
const onBoard = computed(() => (arrangement.plan.value?.type === type ? arrangement.plan.value.field : undefined))
const fields = computed(() =>
  Object.entries(offer.form!.fields)
    .filter(([name]) => offer.fields.includes(name) && name !== onBoard.value)
    .map(([name, field]) => ({ name, field, title: fieldLabel(offer, name) })),
)
const shown = computed(() => fields.value.filter(({ field }) => !isFixed(field)))

/** What was entered outlives other seats' moves, unless they change what there is to choose from. */
const values = reactive<Record<string, unknown>>({})
watch(
  fields,
  (now, before) => {
    for (const { name, field } of now) {
      const isKept = before?.some((old) => old.name === name && same(old.field.choices, field.choices))
      if (!isKept) values[name] = initialValue(field, samples.value[0]?.action[name])
    }
  },
  { immediate: true },
)
watch(
  advice,
  (advised) => {
    if (advised?.type === type) for (const { name } of fields.value) if (name in advised) values[name] = advised[name]
  },
  { immediate: true },
)
const action = computed(() => ({
  ...Object.fromEntries(fields.value.map(({ name }) => [name, values[name]])),
  ...progress.value.picked,
  ...(onBoard.value && { [onBoard.value]: arrangement.value.value }),
  type,
}))
const problem = computed(
  () => shortfall(progress.value) ?? fields.value.map(({ name, field }) => misfit(values[name], field)).find(Boolean),
)

const caption = computed(() => {
  const filled: Record<string, unknown> = action.value
  const label = labelAmong(samples.value, action.value)
  const isWhole = Object.values(filled).every((value) => value !== undefined && !Number.isNaN(value))
  const fixed = offer.fields.filter((name) => isFixed(offer.form!.fields[name]!))
  return isWhole ? captionOf({ ...offer, label }, context.value, fixed, filled) : [titleOf(offer.rule)]
})

/** A sample's name is for the whole action, so it can stand for a number only where nothing else is chosen. */
function suggestionsFor(name: string) {
  const isAlone = shown.value.length === 1
  return new Map(samples.value.map(({ action, suggestion }) => [action[name] as number, isAlone ? suggestion : null]))
}

function nameOf({ fields }: Form, index: number): string {
  const fixed = Object.entries(fields).filter(([, field]) => isFixed(field))
  const parts = fixed.map(([name, field]) => `${fieldLabel(offer, name)}: ${text(name, field.choices![0])}`)
  return parts.join(', ') || `Way ${index + 1}`
}

function shuffle() {
  cancel()
  if (!pending.value) arrangement.shuffle()
}
</script>

<template>
  <form :aria-label="titleOf(offer.rule)" class="move-form" @submit.prevent>
    <div v-if="shown.length || waysOf(type).length > 1" class="move-fields">
      <select
        v-if="waysOf(type).length > 1"
        :value="ways[type] ?? 0"
        :aria-label="`Way to ${titleOf(offer.rule)}`"
        class="field max-w-full"
        @change="ways[type] = ($event.target as HTMLSelectElement).selectedIndex"
      >
        <option v-for="(each, index) in waysOf(type)" :key="index" :value="index">{{ nameOf(each, index) }}</option>
      </select>
      <template v-for="{ name, field, title } in shown" :key="JSON.stringify([name, field.choices])">
        <p v-if="fieldSchema(offer.rule, name)?.description" class="basis-full text-center text-xs">
          {{ fieldSchema(offer.rule, name)!.description }}
        </p>
        <template v-if="field.kind === 'number'">
          <span v-if="shown.length > 1" aria-hidden="true" class="text-xs">{{ title }}</span>
          <NumberField
            v-model="values[name] as number"
            :field="field"
            :title="title"
            :suggestions="suggestionsFor(name)"
          />
        </template>
        <component
          :is="field.kind === 'arrangement' ? ArrangementField : SeveralField"
          v-else-if="isList(field)"
          v-model="values[name] as unknown[]"
          :field="field"
          :title="title"
          :text="(value: unknown) => text(name, value)"
        />
        <label v-else class="flex max-w-full items-center gap-2 text-xs">
          {{ title }}
          <input
            v-if="field.kind === 'text'"
            v-model="values[name]"
            dir="auto"
            autocomplete="off"
            :placeholder="`Up to ${field.max} characters`"
            class="field w-52 min-w-0 text-base"
          />
          <select v-else v-model="values[name]" class="field max-w-52 min-w-0 px-2 text-base font-semibold">
            <option v-for="(choice, at) in field.choices" :key="at" :value="choice">{{ text(name, choice) }}</option>
          </select>
        </label>
      </template>
    </div>
    <template v-if="onBoard">
      <p class="move-hint">
        {{ pieceText(held, spreads) ?? offer.look.fields?.[onBoard]?.label ?? 'Choose two pieces to swap them' }}
      </p>
      <button type="button" class="button bg-black/25" @click="shuffle">Shuffle</button>
    </template>
    <p v-if="offer.steps.length" aria-live="polite" class="move-hint">{{ shortfall(progress) }}</p>
    <MoveButton :caption="caption" :tone="offer.look.tone" :barred="problem" :action="action" @press="act(action)" />
  </form>
</template>
