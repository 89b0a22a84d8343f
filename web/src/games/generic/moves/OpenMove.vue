<script setup lang="ts">
import { computed, onMounted, reactive, ref, useTemplateRef, watch } from 'vue'
import type { ActionRule, Form } from '@/protocol'
import { useTable } from '@/table/context'
import { fieldSchema, fieldTitle, titleOf } from '../model/wording'
import ArrangementField from './ArrangementField.vue'
import { choiceText, fits, initialValue, isFixed, isList, isSample } from './forms'
import NumberField from './NumberField.vue'
import SeveralField from './SeveralField.vue'

/** The controls for the open moves of one type. The server judges what is sent, and says why if it refuses. */
const { rule, forms } = defineProps<{ rule: ActionRule; forms: Form[] }>()
const { settled, pending, act } = useTable()
const chosen = ref(0)
const form = computed(() => forms[chosen.value]!)
const samples = computed(() => settled.value.legal.filter((action) => isSample(action, form.value)))
const fields = computed(() =>
  Object.entries(form.value.fields).map(([name, field]) => ({
    name,
    field,
    title: fieldTitle(rule, name),
    hint: fieldSchema(rule, name)?.description,
    text: (value: unknown) => choiceText(value, name, field, settled.value.seats),
  })),
)
/** With several forms, what they fix is told by the choice between them. */
const shown = computed(() => fields.value.filter(({ field }) => forms.length === 1 || !isFixed(field)))

const values = reactive<Record<string, unknown>>({})
function reset() {
  for (const { name, field } of fields.value) values[name] = initialValue(field, samples.value[0]?.[name])
}
watch(chosen, reset, { immediate: true })

// A form can be taller than the room that the table has left for it.
const element = useTemplateRef('element')
onMounted(() => element.value?.scrollIntoView({ block: 'nearest' }))

const lacksPicks = computed(() => fields.value.some(({ name, field }) => isList(field) && !fits(values[name], field)))

function nameOf({ fields }: Form, index: number): string {
  const fixed = Object.entries(fields).filter(([, field]) => isFixed(field))
  const parts = fixed.map(
    ([name, field]) => `${fieldTitle(rule, name)}: ${choiceText(field.choices![0], name, field, settled.value.seats)}`,
  )
  return parts.join(', ') || `Way ${index + 1}`
}

function send() {
  if (pending.value || lacksPicks.value) return
  act({ ...Object.fromEntries(fields.value.map(({ name }) => [name, values[name]])), type: rule.type })
}
</script>

<template>
  <form
    ref="element"
    :aria-label="titleOf(rule)"
    class="flex max-w-full flex-wrap items-center justify-center gap-x-3 gap-y-1.5 rounded-2xl bg-black/25 p-1.5 sm:pl-3"
    @submit.prevent="send"
  >
    <select v-if="forms.length > 1" v-model="chosen" :aria-label="`Way to ${titleOf(rule)}`" class="field max-w-full">
      <option v-for="(each, index) in forms" :key="index" :value="index">{{ nameOf(each, index) }}</option>
    </select>
    <template v-for="{ name, field, title, hint, text } in shown" :key="`${chosen} ${name}`">
      <p v-if="hint" class="basis-full text-center text-xs">{{ hint }}</p>
      <NumberField
        v-if="field.kind === 'number'"
        v-model="values[name] as number"
        :field="field"
        :title="title"
        :samples="samples.map((action) => action[name] as number)"
      />
      <ArrangementField
        v-else-if="field.kind === 'arrangement'"
        v-model="values[name] as unknown[]"
        :field="field"
        :title="title"
        :text="text"
      />
      <SeveralField
        v-else-if="isList(field)"
        v-model="values[name] as unknown[]"
        :field="field"
        :title="title"
        :text="text"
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
          <option v-for="(choice, at) in field.choices" :key="at" :value="choice">{{ text(choice) }}</option>
        </select>
      </label>
    </template>
    <button class="button button-gold" :aria-disabled="lacksPicks" :aria-busy="pending !== null">
      {{ titleOf(rule) }}
    </button>
  </form>
</template>
