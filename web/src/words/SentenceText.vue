<script setup lang="ts">
import PlayerName from './PlayerName.vue'
import type { Sentence } from './sentence'

defineProps<{ sentence: Sentence }>()
</script>

<template>
  <span>
    <template v-for="(part, index) in sentence" :key="index">
      <template v-if="typeof part === 'string'">{{ part }}</template>
      <PlayerName v-else :who="part" />
    </template>
  </span>
</template>
