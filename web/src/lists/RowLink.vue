<script setup lang="ts">
import { RouterLink } from 'vue-router'
import { gamePath } from '@/navigation/addresses'

/** The link to a row's game. It covers the whole row, which must be `relative`, apart from the names in it. */
defineProps<{ id: string; verb: string; about: string }>()
</script>

<template>
  <RouterLink
    :to="gamePath(id)"
    :aria-label="`${verb}: ${about}`"
    class="shrink-0 text-sm font-semibold text-accent after:absolute after:inset-0 group-first:after:rounded-t-2xl group-last:after:rounded-b-2xl hover:after:bg-accent/6"
  >
    <slot>{{ verb }}</slot>
  </RouterLink>
</template>
