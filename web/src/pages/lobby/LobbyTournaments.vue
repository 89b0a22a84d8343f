<script setup lang="ts">
import { computed, shallowRef, watch } from 'vue'
import { useSession } from '@/account/session'
import { lazyComponent } from '@/feedback/lazyComponent'
import ShortList from '@/lists/ShortList.vue'
import { request } from '@/net/http'
import { useOwnGames } from '@/people/ownGames'
import type { Tournaments, TournamentSummary } from '@/protocol'
import { usePolling } from '@/tournaments/polling'
import { worthShowing } from './tournaments'

const importRow = () => import('@/tournaments/TournamentRow.vue')
const TournamentRow = lazyComponent('The list of tournaments', importRow)

const POLL_MS = 20_000

const emit = defineEmits<{ loaded: [] }>()
const session = useSession()
const ownGames = useOwnGames()
const listed = shallowRef<TournamentSummary[]>([])
const tournaments = computed(() => worthShowing(listed.value, session.user?.id))

async function fetchTournaments() {
  const first = await request<Tournaments>('GET', '/tournaments')
  const mayLackOwn = session.user && first.next && first.tournaments.at(-1)?.status !== 'finished'
  const own = mayLackOwn ? (await request<Tournaments>('GET', '/tournaments?mine=true')).tournaments : []
  listed.value = [...first.tournaments, ...own]
  // The lobby shows once this has loaded, and rows that came later would push it down.
  if (tournaments.value.length) await importRow()
}

const { refresh } = usePolling(() => fetchTournaments().finally(() => emit('loaded')), POLL_MS)
const ownTables = () => ownGames.games.filter(({ tournament }) => tournament).length
watch([() => session.user?.id, ownTables], () => refresh(), { immediate: true })
</script>

<template>
  <ShortList v-if="tournaments.length" v-slot="{ shown }" title="Tournaments" :items="tournaments" :most="2">
    <TournamentRow v-for="tournament in shown" :key="tournament.id" :tournament="tournament" />
  </ShortList>
</template>
