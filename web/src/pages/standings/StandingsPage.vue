<script setup lang="ts">
import { computed, shallowRef, watch } from 'vue'
import { RouterLink, useRoute, useRouter } from 'vue-router'
import { useLoading } from '@/feedback/loading'
import { useKinds } from '@/kinds/kinds'
import SitePage from '@/layout/SitePage.vue'
import { query, request } from '@/net/http'
import { canBeRated } from '@/newTable/paces'
import { useUserFeed } from '@/people/userFeed'
import type { GameList, Standing, Standings } from '@/protocol'
import SeasonChoice from './SeasonChoice.vue'
import { boundsOf, isBackwards, type Season, seasonIn } from './seasons'
import StandingsTable from './StandingsTable.vue'

const route = useRoute()
const router = useRouter()
const kinds = useKinds()
const feed = useUserFeed()
const standings = shallowRef<Standing[] | null>(null)
/** The kind of the latest rated game, which is shown unless the address names one. Undefined while it is fetched. */
const latestKind = shallowRef<string | null>()

const offered = computed(() => kinds.all.filter(canBeRated).map(({ kind }) => kind))
const named = computed(() => (typeof route.query.kind === 'string' && route.query.kind) || undefined)
const kind = computed({
  get: () => named.value ?? (latestKind.value === null ? offered.value[0] : latestKind.value),
  set: (kind) => show(kind, season.value),
})
const season = computed({ get: () => seasonIn(route.query), set: (season) => show(kind.value, season) })
const choices = computed(() => new Set([...offered.value, ...(kind.value ? [kind.value] : [])]))
const isCut = computed(() => Boolean(season.value.from || season.value.to))
const address = computed(
  () =>
    kind.value && !isBackwards(season.value) && `/standings${query({ kind: kind.value, ...boundsOf(season.value) })}`,
)

function show(kind: string | undefined, { from, to }: Season) {
  router.replace({ query: { kind, from: from || undefined, to: to || undefined } })
}

const { load, trouble } = useLoading(async () => {
  const asked = address.value
  if (asked) {
    const answer = await request<Standings>('GET', asked)
    if (asked === address.value) standings.value = answer.standings
  } else if (!named.value && latestKind.value === undefined) {
    const { games } = await request<GameList>('GET', '/games?status=finished')
    latestKind.value = games.find(({ rated }) => rated)?.kind ?? null
  }
})

watch(
  address,
  () => {
    standings.value = null
    load()
  },
  { immediate: true },
)
</script>

<template>
  <SitePage page="standings" title="Standings" :down="feed.down">
    <main class="mx-auto max-w-xl space-y-4">
      <h1 class="pt-4 font-display text-3xl font-bold sm:text-4xl">Standings</h1>
      <div class="grid grid-cols-2 gap-2 text-sm">
        <label class="grid gap-0.5">
          <span class="px-1 text-muted">Game</span>
          <select v-model="kind" class="field min-w-0">
            <option v-for="each in choices" :key="each" :value="each">{{ kinds.title(each) }}</option>
          </select>
        </label>
        <SeasonChoice v-model="season" />
      </div>
      <StandingsTable v-if="standings?.length" :standings="standings" />
      <div v-else role="status" class="panel space-y-3 p-6 text-center text-muted">
        <p v-if="isBackwards(season)">The last day is before the first.</p>
        <p v-else-if="latestKind === null && kinds.all.length && !kind">None of the games here can be rated.</p>
        <p v-else-if="!standings || !kind">{{ trouble ?? 'Looking…' }}</p>
        <template v-else>
          <p class="font-semibold wrap-anywhere text-ink">
            No rated game of {{ kinds.title(kind) }} has been finished {{ isCut ? 'in this season' : 'yet' }}.
          </p>
          <p>Choose a game in the lobby, tick “Rated”, and invite somebody.</p>
          <RouterLink to="/lobby" class="button button-main">Go to the lobby</RouterLink>
        </template>
      </div>
      <p class="px-1 text-sm text-muted">
        Only rated games count. Everybody starts near 1000. A win raises your rating, the more so against strong
        players, and a loss lowers it. The first few games move it most. A season counts its own games alone, with
        everybody starting level.
      </p>
    </main>
  </SitePage>
</template>
