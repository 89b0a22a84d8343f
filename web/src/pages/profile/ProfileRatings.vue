<script setup lang="ts">
import { RouterLink } from 'vue-router'
import { useKinds } from '@/kinds/kinds'
import type { KindRating } from '@/protocol'
import { counted } from '@/words/sentence'
import RatingChart from './RatingChart.vue'

defineProps<{ ratings: KindRating[] }>()
const kinds = useKinds()
</script>

<template>
  <section aria-labelledby="ratings">
    <h2 id="ratings" class="px-1 font-display text-xl/9 font-bold">Ratings</h2>
    <ul class="grid grid-cols-1 gap-2 sm:grid-cols-2 lg:grid-cols-3">
      <li v-for="{ kind, rating, games, won, history } in ratings" :key="kind" class="panel px-4 py-2.5">
        <div class="flex items-baseline justify-between gap-3">
          <h3 class="min-w-0 font-display text-lg font-bold wrap-anywhere">{{ kinds.title(kind) }}</h3>
          <p class="text-2xl font-bold tabular-nums">{{ rating }}</p>
        </div>
        <p class="flex justify-between gap-3 text-sm text-muted">
          {{ counted(games, 'rated game') }}, {{ won }} won
          <RouterLink
            :to="{ path: '/standings', query: { kind } }"
            :aria-label="`Standings of ${kinds.title(kind)}`"
            class="font-semibold text-accent underline"
          >
            Standings
          </RouterLink>
        </p>
        <RatingChart v-if="history.length" :history="history" class="mt-2" />
      </li>
    </ul>
  </section>
</template>
