<script setup lang="ts" generic="Choice extends string | number">
import { useId } from 'vue'

defineProps<{ label: string; choices: Choice[] }>()
const chosen = defineModel<Choice>({ required: true })
const group = useId()
</script>

<template>
  <div role="radiogroup" :aria-label="label" class="flex flex-wrap items-center gap-x-2 gap-y-1 text-sm">
    <span aria-hidden="true" class="min-w-15 opacity-80">{{ label }}</span>
    <div class="flex grow flex-wrap rounded-[1.25rem] border border-current/20 p-0.5">
      <label
        v-for="choice in choices"
        :key="choice"
        class="relative flex-1 cursor-pointer rounded-full py-1.5 text-center capitalize outline-offset-2 hover:bg-current/5 has-checked:bg-current/15 has-checked:font-semibold has-focus-visible:outline-2"
        :class="typeof choice === 'string' ? 'min-w-16' : 'min-w-8'"
      >
        <input
          v-model="chosen"
          type="radio"
          :name="group"
          :value="choice"
          class="absolute inset-0 size-full cursor-pointer opacity-0"
        />
        {{ choice }}
      </label>
    </div>
  </div>
</template>
