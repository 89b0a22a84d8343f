<script setup lang="ts">
import { computed, ref, shallowRef, watch } from 'vue'
import { useSession } from '@/account/session'
import { useKinds } from '@/kinds/kinds'
import SitePage from '@/layout/SitePage.vue'
import ShortList from '@/lists/ShortList.vue'
import { query, request } from '@/net/http'
import { fetchPages, withoutRepeats } from '@/net/pages'
import { useUserFeed } from '@/people/userFeed'
import type { Tournaments, TournamentSummary } from '@/protocol'
import { usePolling } from '@/tournaments/polling'
import TournamentRow from '@/tournaments/TournamentRow.vue'
import SetUpDialog from './SetUpDialog.vue'

const POLL_MS = 10_000
const GROUPS = { open: 'Open to join', playing: 'Under way', finished: 'Finished' }

const session = useSession()
const kinds = useKinds()
const feed = useUserFeed()
const tournaments = shallowRef<TournamentSummary[] | null>(null)
const hasMore = ref(false)
const pages = ref(1)
const settingUp = ref(false)
let newest = 0

const groups = computed(() =>
  Object.entries(GROUPS)
    .map(([status, title]) => ({ title, items: tournaments.value?.filter((each) => each.status === status) ?? [] }))
    .filter(({ items }) => items.length),
)

const { refresh, trouble } = usePolling(async () => {
  const number = ++newest
  const found = await fetchPages(async (cursor) => {
    const page = await request<Tournaments>('GET', `/tournaments${query({ cursor })}`)
    return { items: page.tournaments, next: page.next }
  }, pages.value)
  if (number !== newest) return
  tournaments.value = withoutRepeats(found.items)
  hasMore.value = found.hasMore
}, POLL_MS)

watch([() => session.user?.id, pages], () => refresh(), { immediate: true })
</script>

<template>
  <SitePage page="tournaments" title="Tournaments" :down="feed.down">
    <main class="mx-auto max-w-xl space-y-3">
      <h1 class="pt-4 font-display text-3xl font-bold sm:text-4xl">Tournaments</h1>
      <p class="text-muted">
        For a game night, or a league over weeks. People join by a link, and are paired and seated round by round.
      </p>
      <button class="button button-main max-sm:w-full" aria-haspopup="dialog" @click="settingUp = true">
        Set up a tournament
      </button>
      <ShortList v-for="{ title, items } in groups" :key="title" :title="title" :items="items" :most="Infinity">
        <TournamentRow v-for="tournament in items" :key="tournament.id" :tournament="tournament" />
      </ShortList>
      <p v-if="!groups.length" role="status" class="panel p-6 text-center text-muted">
        {{ tournaments ? 'Nobody has set up a tournament yet.' : (trouble ?? 'Looking…') }}
      </p>
      <button v-if="hasMore" class="button w-full" @click="pages++">Show more</button>
    </main>
    <SetUpDialog v-if="kinds.all.length" :shown="settingUp" @close="settingUp = false" />
  </SitePage>
</template>
