<script setup lang="ts">
import { computed } from 'vue'
import { useTable } from '@/table/context'
import { type Deed, TELLINGS } from './deeds'
import GemStone from './GemStone.vue'

const { seat } = defineProps<{ seat: number }>()
const { snapshot } = useTable()

const steps = computed(() => {
  const turn = (snapshot.value.table.vars[`last_turn.${seat}`] ?? {}) as Record<string, Deed>
  return Object.entries(TELLINGS).flatMap(([name, tell]) => {
    const deed = turn[name]
    if (!deed) return []
    const words = name === 'visited' ? '+ noble' : deed.tier ? `${name} ${'I'.repeat(deed.tier)}` : name
    return { name, words, gems: deed.gems ?? (deed.bonus ? [deed.bonus] : []), told: tell(deed) }
  })
})
</script>

<template>
  <p class="flex h-4 items-center gap-1.5 text-xs whitespace-nowrap">
    <span v-if="steps.length" class="sr-only">Last turn: {{ steps.map(({ told }) => told).join(', ') }}</span>
    <span
      v-for="{ name, words, gems, told } in steps"
      :key="name"
      aria-hidden="true"
      :title="told"
      class="flex items-center gap-1"
    >
      {{ words }}
      <GemStone v-for="(gem, index) in gems" :key="index" :token="gem" class="size-3" />
    </span>
  </p>
</template>
