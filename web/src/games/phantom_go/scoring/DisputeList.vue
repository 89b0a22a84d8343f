<script setup lang="ts">
import { computed } from 'vue'
import { useTable } from '@/table/context'
import { disputeLines } from '../model/countWording'
import { varsOf } from '../model/variables'

const { settled } = useTable()
const lines = computed(() => disputeLines(varsOf(settled.value)))
</script>

<template>
  <ul v-if="lines.length" aria-label="Disputes" tabindex="0" class="max-h-28 space-y-1 overflow-y-auto px-1 text-xs">
    <li v-for="line in lines" :key="line">{{ line }}</li>
  </ul>
</template>
