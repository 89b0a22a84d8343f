<script setup lang="ts">
import { computed, shallowRef, watch } from 'vue'
import { RouterLink } from 'vue-router'
import { lazyComponent } from '@/feedback/lazyComponent'
import { useLoading } from '@/feedback/loading'
import FinishedGames from '@/lists/FinishedGames.vue'
import GameRow from '@/lists/GameRow.vue'
import { request } from '@/net/http'
import { useOwnGames } from '@/people/ownGames'
import type { Tally, User } from '@/protocol'

const SplitTally = lazyComponent('The tally', () => import('@/lists/SplitTally.vue'))

defineProps<{ user: User }>()
const ownGames = useOwnGames()
const running = computed(() => [...ownGames.waitingForMe, ...ownGames.invitations, ...ownGames.others])
const tally = shallowRef<Tally | null>(null)
const { load: loadTally } = useLoading(async () => (tally.value = await request<Tally>('GET', '/tally')))

watch(
  () => ownGames.endings,
  () => loadTally(),
  { immediate: true },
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
      <SplitTally :tally="tally" />
    </section>
    <FinishedGames :of="user" :kinds="tally?.kinds ?? []">
      You have not finished a game yet.
      <RouterLink to="/lobby" class="font-semibold text-accent underline">Pull up a chair</RouterLink>
    </FinishedGames>
  </div>
</template>
