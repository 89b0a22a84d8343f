<script setup lang="ts">
import { RouterLink } from 'vue-router'
import { tournamentPath } from '@/navigation/addresses'

defineProps<{ rated?: boolean; tournament?: string }>()
</script>

<template>
  <!-- Where the header has room beneath its title, this takes no height from the table. -->
  <aside
    aria-label="What this game counts for"
    class="relative flex h-5 w-fit gap-1 px-1 text-xs text-muted sm:-mt-4 sm:ml-10 sm:h-4 sm:px-0 short:hidden"
  >
    <template v-if="rated">Rated game{{ tournament ? ' ·' : '' }}</template>
    <RouterLink v-if="tournament" :to="tournamentPath(tournament)" class="font-semibold text-accent underline">
      Tournament standings
    </RouterLink>
  </aside>
</template>
