<script setup lang="ts">
import { computed } from 'vue'
import { useTable } from '@/table/context'
import SentenceText from '@/words/SentenceText.vue'
import { sidesOf, varsOf } from '../model/deal'
import { sideName } from '../model/wording'

const { snapshot } = useTable()
const target = computed(() => Number(snapshot.value.options.target))
</script>

<template>
  <button
    class="w-24 rounded-xl bg-black/25 px-2 py-1 text-xs hover:bg-black/35 sm:w-36 sm:px-3 sm:py-2 sm:text-sm short:py-1 short:text-xs"
  >
    <span v-for="side in sidesOf(snapshot)" :key="side" class="flex items-baseline justify-between gap-2">
      <SentenceText :sentence="sideName(snapshot, side)" class="truncate font-semibold" />
      {{ ' ' }}
      <b class="font-display text-base leading-tight lining-nums sm:text-2xl short:text-sm">{{
        varsOf(snapshot).score[side]
      }}</b>
      {{ ' ' }}
    </span>
    <span class="block text-xs">{{ target ? `Playing to ${target}` : 'Single deal' }}</span>
    {{ ' ' }}
    <span class="block text-xs text-gold underline">Score sheet</span>
  </button>
</template>
