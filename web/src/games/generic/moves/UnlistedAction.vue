<script setup lang="ts">
import { reactive, ref } from 'vue'
import ModalDialog from '@/controls/ModalDialog.vue'
import OptionField from '@/controls/OptionField.vue'
import { chosenOptions, fieldsOf } from '@/controls/optionFields'
import { useTaps } from '@/controls/taps'
import type { ActionRule } from '@/protocol'
import { useTable } from '@/table/context'
import { titleOf } from '../model/wording'

/** The server lists no choices for such an action, so its form comes from the schema alone. */
const { rule } = defineProps<{ rule: ActionRule }>()
const { tell } = useTable()
const taps = useTaps()
const fields = fieldsOf(rule.schema)
const required = (rule.schema.required ?? []) as string[]
const fillable = required.every((name) => fields.some(({ key }) => key.split('.')[0] === name))
const values = reactive<Record<string, unknown>>(
  Object.fromEntries(
    fields.map(({ key, initial, choices, input }) => [
      key,
      initial ?? choices?.[0] ?? (input === 'checkbox' ? false : undefined),
    ]),
  ),
)
const asking = ref(false)

function send() {
  taps.shield()
  tell({ ...chosenOptions(fields, values), type: rule.type })
  asking.value = false
}
</script>

<template>
  <button v-if="fillable" class="button" @click="fields.length ? (asking = true) : send()">
    {{ titleOf(rule) }}{{ fields.length ? '…' : '' }}
  </button>
  <ModalDialog v-if="asking" :title="titleOf(rule)" class="[--focus:var(--color-accent)]" @close="asking = false">
    <form class="space-y-2 text-sm" @submit.prevent="send">
      <p v-if="rule.schema.description" class="text-muted">{{ rule.schema.description }}</p>
      <OptionField v-for="field in fields" :key="field.key" v-model="values[field.key]" :field="field" />
      <div class="flex justify-end gap-2 pt-3">
        <button type="button" class="button" @click="asking = false">Cancel</button>
        <button class="button button-main">{{ titleOf(rule) }}</button>
      </div>
    </form>
  </ModalDialog>
</template>
