<script setup lang="ts">
import { API } from '@/net/http'
import { useTable } from '@/table/context'

const { settled, unfinished } = useTable()
const { id } = settled.value
</script>

<template>
  <p v-if="!unfinished" class="flex items-center justify-center gap-1.5 text-sm">
    SGF
    <a
      v-for="view in ['Black', 'Referee', 'White']"
      :key="view"
      :href="`${API}/games/${id}/sgf?view=${view.toLowerCase()}`"
      :download="`phantom-go-${id}-${view.toLowerCase()}.sgf`"
      :aria-label="`Download SGF: ${view}`"
      class="button min-h-8 gap-1 px-2"
    >
      <span aria-hidden="true">↓</span>{{ view }}
    </a>
  </p>
</template>
