<script setup lang="ts">
import { useKinds } from '@/kinds/kinds'

defineProps<{ among: { kind: string }[]; chosen: string }>()
defineEmits<{ choose: [kind: string] }>()
const kinds = useKinds()
</script>

<template>
  <select
    v-if="among.length > 1"
    aria-label="Game"
    class="field min-w-0 text-sm"
    :value="chosen"
    @change="$emit('choose', ($event.target as HTMLSelectElement).value)"
  >
    <option value="">Every game</option>
    <option v-for="{ kind } in among" :key="kind" :value="kind">{{ kinds.title(kind) }}</option>
  </select>
</template>
