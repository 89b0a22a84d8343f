<script setup lang="ts">
import { computed } from 'vue'
import type { FormField } from '@/protocol'

const { samples } = defineProps<{ field: FormField; title: string; samples: number[] }>()
const value = defineModel<number>({ required: true })
const quick = computed(() => [...new Set(samples)].sort((a, b) => a - b))
</script>

<template>
  <div class="flex max-w-full flex-wrap items-center justify-center gap-1.5">
    <label class="flex items-center gap-2 text-xs">
      {{ title }}
      <input
        v-model.number="value"
        type="number"
        required
        :min="field.min"
        :max="field.max"
        :step="field.step"
        class="field w-26 px-2 text-base font-semibold"
      />
    </label>
    <input
      v-model.number="value"
      type="range"
      :aria-label="title"
      :min="field.min"
      :max="field.max"
      :step="field.step"
      class="h-9 w-36 accent-gold"
    />
    <span class="flex flex-wrap justify-center gap-1">
      <button
        v-for="number in quick"
        :key="number"
        type="button"
        :aria-pressed="number === value"
        class="chip"
        @click="value = number"
      >
        {{ number }}
      </button>
    </span>
  </div>
</template>
