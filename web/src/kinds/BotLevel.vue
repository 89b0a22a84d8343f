<script setup lang="ts">
import type { Level } from '@/protocol'
import PillRow from './PillRow.vue'

defineProps<{ levels: Level[] }>()
const level = defineModel<Level>({ required: true })
</script>

<template>
  <PillRow v-model="level" label="Bot level" :choices="levels" />
</template>
