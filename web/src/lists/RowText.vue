<script setup lang="ts">
import { useKinds } from '@/kinds/kinds'
import type { Summary } from '@/protocol'
import { stakesOf } from '@/words/stakes'

/** A game in a list: a badge in the classes `look`, the title with the `players`, a line of details, and any `more`. */
defineProps<{ game: Summary; badge: string; look: string }>()
const kinds = useKinds()
</script>

<template>
  <span class="block min-w-0 flex-1 items-center gap-3 sm:flex">
    <!-- On a phone, a column for the badge would leave the words too little room. -->
    <span
      class="shrink-0 rounded-full py-1 text-center text-xs font-semibold max-sm:float-left max-sm:mt-0.5 max-sm:mr-2 max-sm:px-2.5 sm:w-20"
      :class="look"
    >
      {{ badge }}
    </span>
    <span class="block min-w-0 flex-1">
      <span class="block">
        <span class="mr-1 font-display text-lg font-bold">{{ kinds.title(game.kind) }}</span>
        {{ ' ' }}
        <slot name="players" />
      </span>
      <span class="block text-sm text-muted">
        <template v-if="game.options.unlisted">Unlisted · </template>
        <template v-for="word in stakesOf(game)" :key="word">{{ word }} · </template>
        <slot />
      </span>
      <slot name="more" />
    </span>
  </span>
</template>
