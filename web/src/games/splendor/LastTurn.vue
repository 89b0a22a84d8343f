<script setup lang="ts">
import { computed } from 'vue'
import { useTable } from '@/table/context'
import { STEP_PHRASES, type TurnStep } from './model/turnSteps'
import GemStone from './pieces/GemStone.vue'

const { seat } = defineProps<{ seat: number }>()
const { snapshot } = useTable()

const steps = computed(() => {
  const turn = (snapshot.value.table.vars[`last_turn.${seat}`] ?? {}) as Record<string, TurnStep>
  return Object.entries(STEP_PHRASES).flatMap(([name, phrase]) => {
    const step = turn[name]
    if (!step) return []
    const words = name === 'visited' ? '+ noble' : step.tier ? `${name} ${'I'.repeat(step.tier)}` : name
    return { name, words, gems: step.gems ?? (step.bonus ? [step.bonus] : []), label: phrase(step) }
  })
})
</script>

<template>
  <p class="flex h-4 items-center gap-1.5 text-xs whitespace-nowrap">
    <span v-if="steps.length" class="sr-only">Last turn: {{ steps.map(({ label }) => label).join(', ') }}</span>
    <span
      v-for="{ name, words, gems, label } in steps"
      :key="name"
      aria-hidden="true"
      :title="label"
      class="flex items-center gap-1"
    >
      {{ words }}
      <GemStone v-for="(gem, index) in gems" :key="index" :token="gem" class="size-3" />
    </span>
  </p>
</template>
