<script setup lang="ts" generic="Choice extends string | number">
import { useId } from 'vue'

defineProps<{ label: string; choices: readonly Choice[]; unit?: string }>()
const chosen = defineModel<Choice>({ required: true })
const group = useId()
</script>

<template>
  <div role="radiogroup" :aria-label="label" class="flex rounded-full bg-black/25 p-0.5">
    <label
      v-for="choice in choices"
      :key="choice"
      class="relative grid h-9 place-items-center rounded-full px-3 text-sm font-semibold has-checked:bg-chalk has-checked:text-coal forced-colors:has-checked:bg-[SelectedItem] forced-colors:has-checked:text-[SelectedItemText] forced-colors:has-checked:forced-color-adjust-none"
    >
      <input
        v-model="chosen"
        type="radio"
        :name="group"
        :value="choice"
        class="absolute inset-0 size-full cursor-pointer appearance-none rounded-full"
      />
      {{ choice }}{{ unit }}
    </label>
  </div>
</template>
