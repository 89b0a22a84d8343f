<script setup lang="ts">
import { useId } from 'vue'
import type { Field } from './optionFields'

defineProps<{ field: Omit<Field, 'key' | 'initial'> }>()
const value = defineModel<unknown>()
const id = useId()
const capitalised = (choice: unknown) => String(choice).replace(/^./, (first) => first.toUpperCase())
</script>

<template>
  <div class="flex min-h-10 items-center justify-between gap-3">
    <div>
      <label :for="id" class="font-semibold">{{ field.label }}</label>
      <p :id="`${id}-hint`" class="text-xs text-muted">{{ field.hint }}</p>
    </div>
    <select
      v-if="field.input === 'select'"
      :id="id"
      v-model="value"
      :aria-describedby="`${id}-hint`"
      class="field min-w-28 shrink-0"
    >
      <option v-for="choice in field.choices" :key="String(choice)" :value="choice">{{ capitalised(choice) }}</option>
    </select>
    <input
      v-else
      :id="id"
      v-model="value"
      :type="field.input"
      :min="field.min"
      :max="field.max"
      :step="field.step"
      :aria-describedby="`${id}-hint`"
      class="shrink-0"
      :class="field.input === 'checkbox' ? 'size-6' : 'field w-28'"
    />
  </div>
</template>
