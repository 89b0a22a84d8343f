<script setup lang="ts">
import { onScopeDispose, shallowRef, watch } from 'vue'
import AppLink from '@/app/AppLink.vue'
import { useKinds } from '@/app/kinds'
import { useTabLabel } from '@/app/tab'
import { useToasts } from '@/app/toasts'
import GameRow from '@/lobby/GameRow.vue'
import { awaits, seatOf } from '@/lobby/summary'
import type { Summary, User } from '@/protocol'
import { useFinishedGames } from './finished'
import FinishedRow from './FinishedRow.vue'
import { runningGames, TURN_POLL_MS } from './running'
import TallyTable from './TallyTable.vue'

const { user } = defineProps<{ user: User }>()
const kinds = useKinds()
const toasts = useToasts()
const running = shallowRef<Summary[]>([])
const { kind, trail, page, tally, address, loadPage, loadTally, choose, older, newer } = useFinishedGames()

async function loadRunning() {
  const now = await runningGames()
  const ended = running.value.some(({ id }) => now.every((game) => game.id !== id))
  if (ended) await Promise.all([loadPage(), loadTally()])
  running.value = now
}

toasts.attempt(() => Promise.all([loadRunning(), loadTally()]))
watch(address, () => toasts.attempt(loadPage), { immediate: true })
// Nobody asked for it, so its failure is no reason for a toast.
const poll = setInterval(() => running.value.length > 0 && loadRunning().catch(() => {}), TURN_POLL_MS)
onScopeDispose(() => clearInterval(poll))
useTabLabel(
  () => 'Your games',
  () => running.value.some((game) => awaits(game, user)),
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
        <select
          v-if="tally && tally.kinds.length > 1"
          aria-label="Game"
          class="field min-w-0 text-sm"
          :value="kind"
          @change="choose(($event.target as HTMLSelectElement).value)"
        >
          <option value="">Every game</option>
          <option v-for="row in tally.kinds" :key="row.kind" :value="row.kind">{{ kinds.title(row.kind) }}</option>
        </select>
      </div>
      <ul v-if="page?.games.length" class="panel divide-y divide-line">
        <template v-for="game in page.games" :key="game.id">
          <FinishedRow v-if="game.result" :game="game" :result="game.result" :seat="seatOf(game, user) ?? 0" />
        </template>
      </ul>
      <p v-else-if="!page" class="panel p-8 text-center text-muted">Looking for your games…</p>
      <p v-else-if="!page.partial" class="panel p-8 text-center text-muted">
        You have not finished a game yet.
        <AppLink to="/lobby" class="font-semibold text-accent underline">Pull up a chair</AppLink>
      </p>
      <p v-if="page?.partial" class="mt-2 text-sm text-muted">Some finished games cannot be listed right now.</p>
      <nav v-if="trail.length || page?.next" aria-label="Pages" class="mt-3 flex items-center justify-center gap-4">
        <button class="button" :aria-disabled="!trail.length" @click="newer">Newer</button>
        <span class="text-sm text-muted">Page {{ trail.length + 1 }}</span>
        <button class="button" :aria-disabled="!page?.next" @click="older">Older</button>
      </nav>
    </section>
  </div>
</template>
