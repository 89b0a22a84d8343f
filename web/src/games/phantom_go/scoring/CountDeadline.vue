<script setup lang="ts">
import { computed } from 'vue'
import TimeLeft from '@/table/TimeLeft.vue'
import { useTable } from '@/table/context'

const { settled } = useTable()
/** There is no deadline against a bot, or while both players are away. */
const deadline = computed(() => settled.value.timers.find(({ kind }) => kind === 'round'))
</script>

<template>
  <p v-if="deadline" class="px-1 text-xs">
    With no answer in <TimeLeft :timer="deadline" class="font-bold" />, the referee decides.
  </p>
</template>
