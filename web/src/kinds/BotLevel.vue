<script setup lang="ts">
import { useId } from 'vue'
import type { Level } from '@/protocol'

defineProps<{ levels: Level[] }>()
const level = defineModel<Level>({ required: true })
const group = useId()
</script>

<template>
  <div role="radiogroup" aria-label="Bot level" class="flex items-center gap-2 text-sm">
    <span aria-hidden="true" class="opacity-80">Bot level</span>
    <div class="flex flex-1 gap-0.5 rounded-full border border-current/20 p-0.5">
      <label
        v-for="option in levels"
        :key="option"
        class="relative flex-1 cursor-pointer rounded-full px-3 py-1.5 text-center capitalize outline-offset-2 hover:bg-current/5 has-checked:bg-current/15 has-checked:font-semibold has-focus-visible:outline-2"
      >
        <input
          v-model="level"
          type="radio"
          :name="group"
          :value="option"
          class="absolute inset-0 size-full cursor-pointer opacity-0"
        />
        {{ option }}
      </label>
    </div>
  </div>
</template>
