<script setup lang="ts">
import { RouterLink } from 'vue-router'
import { useKinds } from '@/kinds/kinds'
import GameRow from '@/lists/GameRow.vue'
import KindFilter from '@/lists/KindFilter.vue'
import ListPager from '@/lists/ListPager.vue'
import { useListing } from './listing'

/** `trouble` says why the list could not be fetched, while the page keeps trying. */
defineProps<{ trouble: string | null }>()
const listing = useListing()
const kinds = useKinds()
</script>

<template>
  <section aria-labelledby="being-played">
    <div class="mb-1.5 flex items-center justify-between gap-2 pl-1">
      <h2 id="being-played" class="shrink-0 font-display text-xl font-bold">Being played</h2>
      <KindFilter :among="kinds.all" :chosen="listing.filter.kind" @choose="listing.setFilter({ kind: $event })" />
    </div>
    <ul v-if="listing.page?.games.length" class="panel divide-y divide-line">
      <GameRow v-for="game in listing.page.games" :key="game.id" :game="game" />
    </ul>
    <p v-else class="empty-list">
      {{ listing.page ? 'No game is running.' : (trouble ?? 'Looking for games…') }}
    </p>
    <ListPager
      :page="listing.page"
      :number="listing.cursors.length + 1"
      @newer="listing.newer"
      @older="listing.older"
    />
  </section>
  <RouterLink to="/games?of=everyone" class="button button-quiet w-full text-accent">Finished games</RouterLink>
</template>
