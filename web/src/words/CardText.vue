<script setup lang="ts">
import { computed } from 'vue'
import DieSign from './DieSign.vue'
import { DIE_SIGNS } from './text'

/**
 * Text in which a card such as 10♠ is printed on white. Phones draw ♠ and ♣ as black emoji, whatever is behind them.
 * A die's sign is drawn too, since fonts make it too small to read.
 */
const { text } = defineProps<{ text: string }>()
const parts = computed(() => text.split(/((?:\b(?:10|[2-9JQKA]))?[♠♥♦♣]\uFE0F?|[⚀-⚅])/))
</script>

<template>
  <template v-for="(part, index) in parts" :key="index">
    <DieSign v-if="DIE_SIGNS.includes(part)" :sign="part" />
    <span
      v-else-if="index % 2"
      translate="no"
      class="rounded-[0.2em] bg-[#fffdf8] px-[0.2em] font-sans text-[0.9em] font-semibold whitespace-nowrap ring-1 ring-black/15 forced-color-adjust-none [font-variant-emoji:text]"
      :class="/[♥♦]/.test(part) ? 'text-[#c22430]' : 'text-[#20212b]'"
      >{{ part }}</span
    >
    <template v-else-if="part">{{ part }}</template>
  </template>
</template>
