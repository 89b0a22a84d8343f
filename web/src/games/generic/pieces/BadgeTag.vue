<script setup lang="ts">
import SentenceText from '@/words/SentenceText.vue'
import type { Badge } from '../model/badges'
import { filled, PAPER } from '../model/colours'

defineProps<{ badge: Badge }>()
</script>

<template>
  <b
    role="img"
    :aria-label="badge.meaning"
    :title="badge.meaning"
    :data-about="`variable:${badge.declaredAs}`"
    class="max-w-full min-w-4.5 truncate rounded-full px-1.5 text-center text-[0.6875rem] leading-4.5 whitespace-nowrap shadow ring-1 ring-white/45 forced-color-adjust-none **:wrap-normal"
    :style="filled(badge.colour ?? PAPER)"
  >
    <SentenceText :sentence="badge.text" />
  </b>
</template>
