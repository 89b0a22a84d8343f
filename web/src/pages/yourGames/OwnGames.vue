<script setup lang="ts">
import { shallowRef, watch } from 'vue'
import { RouterLink } from 'vue-router'
import { useLoading } from '@/feedback/loading'
import { useTabLabel } from '@/layout/tabLabel'
import GameRow from '@/lists/GameRow.vue'
import KindFilter from '@/lists/KindFilter.vue'
import ListPager from '@/lists/ListPager.vue'
import { createPaging } from '@/lists/paging'
import { runningGames, usePolling } from '@/lists/runningGames'
import { isTurnOf, seatOf } from '@/people/summary'
import { request } from '@/net/http'
import type { Summary, Tally, User } from '@/protocol'
import FinishedRow from './FinishedRow.vue'
import TallyTable from './TallyTable.vue'

const { user } = defineProps<{ user: User }>()
const running = shallowRef<Summary[]>([])
const tally = shallowRef<Tally | null>(null)
const finished = createPaging({ mine: true, status: 'finished', kind: '' })
const { filter, cursors, page, setFilter, older, newer } = finished

const { load: loadFinished, trouble } = useLoading(finished.load)
const { load: loadTally } = useLoading(async () => (tally.value = await request<Tally>('GET', '/tally')))
const { load: loadRunning } = useLoading(async () => {
  const now = await runningGames()
  const ended = running.value.some(({ id }) => now.every((game) => game.id !== id))
  running.value = now
  if (!ended) return
  loadFinished()
  loadTally()
})

loadRunning()
loadTally()
watch(finished.address, () => loadFinished(), { immediate: true })
usePolling(running, loadRunning)
useTabLabel(
  () => 'Your games',
  () => running.value.some((game) => isTurnOf(game, user)),
)
</script>

<template>
  <section v-if="running.length" aria-labelledby="running">
    <h2 id="running" class="mb-3 font-display text-2xl font-bold">Running</h2>
    <ul class="panel divide-y divide-line">
      <GameRow v-for="game in running" :key="game.id" :game="game" />
    </ul>
  </section>
  <div class="flex flex-col gap-x-6 gap-y-8 lg:flex-row-reverse">
    <section v-if="tally?.kinds.length" aria-labelledby="tally" class="shrink-0 lg:w-80">
      <h2 id="tally" class="mb-3 font-display text-2xl leading-10 font-bold">Tally</h2>
      <TallyTable :tally="tally" />
    </section>
    <section aria-labelledby="finished" class="min-w-0 flex-1">
      <div class="mb-3 flex items-center justify-between gap-2">
        <h2 id="finished" class="font-display text-2xl leading-10 font-bold">Finished</h2>
        <KindFilter :among="tally?.kinds ?? []" :chosen="filter.kind" @choose="setFilter({ kind: $event })" />
      </div>
      <ul v-if="page?.games.length" class="panel divide-y divide-line">
        <template v-for="game in page.games" :key="game.id">
          <FinishedRow v-if="game.result" :game="game" :result="game.result" :seat="seatOf(game, user) ?? 0" />
        </template>
      </ul>
      <p v-else-if="!page" class="panel p-8 text-center text-muted">{{ trouble ?? 'Looking for your games…' }}</p>
      <p v-else-if="!page.partial" class="panel p-8 text-center text-muted">
        You have not finished a game yet.
        <RouterLink to="/lobby" class="font-semibold text-accent underline">Pull up a chair</RouterLink>
      </p>
      <ListPager :page="page" :number="cursors.length + 1" @newer="newer" @older="older" />
    </section>
  </div>
</template>
