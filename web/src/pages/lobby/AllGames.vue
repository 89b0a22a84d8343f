<script setup lang="ts">
import { useKinds } from '@/kinds/kinds'
import GameRow from '@/lists/GameRow.vue'
import KindFilter from '@/lists/KindFilter.vue'
import ListPager from '@/lists/ListPager.vue'
import { useListing } from './listing'

const STATUSES = [
  { status: '', label: 'All' },
  { status: 'waiting', label: 'Open' },
  { status: 'playing', label: 'Playing' },
  { status: 'finished', label: 'Finished' },
] as const

/** `trouble` says why the list could not be fetched, while the page keeps trying. */
defineProps<{ trouble: string | null }>()
const listing = useListing()
const kinds = useKinds()
</script>

<template>
  <section aria-labelledby="all-games">
    <div class="mb-3 flex flex-wrap items-center gap-2">
      <h2 id="all-games" class="mr-auto font-display text-2xl font-bold">All games</h2>
      <KindFilter :among="kinds.all" :chosen="listing.filter.kind" @choose="listing.setFilter({ kind: $event })" />
      <div role="group" aria-label="Status" class="flex rounded-xl border border-line bg-panel p-0.5 max-sm:w-full">
        <button
          v-for="{ status, label } in STATUSES"
          :key="status"
          class="button button-quiet min-h-9 grow aria-pressed:bg-accent aria-pressed:text-on-accent"
          :aria-pressed="listing.filter.status === status"
          @click="listing.setFilter({ status })"
        >
          {{ label }}
        </button>
      </div>
    </div>
    <ul v-if="listing.page?.games.length" class="panel divide-y divide-line">
      <GameRow v-for="game in listing.page.games" :key="game.id" :game="game" />
    </ul>
    <p v-else class="panel p-8 text-center text-muted">
      {{ listing.page ? 'No games here yet. Start one above.' : (trouble ?? 'Looking for games…') }}
    </p>
    <ListPager
      :page="listing.page"
      :number="listing.cursors.length + 1"
      @newer="listing.newer"
      @older="listing.older"
    />
  </section>
</template>
