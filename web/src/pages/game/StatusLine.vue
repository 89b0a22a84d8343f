<script setup lang="ts">
import type { Sentence } from '@/words/sentence'
import SentenceText from '@/words/SentenceText.vue'

defineProps<{ sentence: Sentence; yourTurn: boolean; advises?: boolean }>()
</script>

<template>
  <div
    class="flex min-h-11 items-center justify-center gap-3 bg-black/25 px-4 py-1 text-center text-sm transition-colors sm:text-base short:min-h-9 short:py-0 short:text-sm"
    :class="yourTurn && ['font-semibold', advises ? 'text-advice' : 'text-gold']"
  >
    <slot name="corner" />
    <p
      role="status"
      class="min-w-0 wrap-anywhere"
      :class="{ grow: $slots.corner || $slots.end, 'sm:pr-6': $slots.corner && !$slots.end }"
    >
      <SentenceText :sentence="sentence" />
    </p>
    <slot />
    <slot name="end" />
  </div>
</template>
