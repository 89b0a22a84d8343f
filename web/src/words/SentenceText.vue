<script setup lang="ts">
import CardText from './CardText.vue'
import PlayerName from './PlayerName.vue'
import { plain, type Sentence } from './sentence'

// A browser's translator reorders the parts of a sentence, so the `key` makes a new sentence replace the old one whole.
// A bot's tag is left out, since a log would repeat it in every line.
defineProps<{ sentence: Sentence }>()
</script>

<template>
  <span :key="plain(sentence)">
    <template v-for="(part, index) in sentence" :key="index">
      <CardText v-if="typeof part === 'string'" :text="part" />
      <slot v-else :who="part"><PlayerName :who="{ ...part, bot: false }" /></slot>
    </template>
  </span>
</template>
