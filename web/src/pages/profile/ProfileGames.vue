<script setup lang="ts">
import { computed, shallowRef, watch } from 'vue'
import { useLoading } from '@/feedback/loading'
import FinishedGames from '@/lists/FinishedGames.vue'
import GameRow from '@/lists/GameRow.vue'
import ShortList from '@/lists/ShortList.vue'
import SplitTally from '@/lists/SplitTally.vue'
import TallyTable from '@/lists/TallyTable.vue'
import { fetchGames } from '@/net/gameLists'
import { useOwnGames } from '@/people/ownGames'
import { seatOf } from '@/people/summary'
import type { Profile, Summary } from '@/protocol'

const MOST_PAGES = 2

const { profile } = defineProps<{ profile: Profile }>()
const ownGames = useOwnGames()
const listed = shallowRef<Summary[]>([])
// The viewer's own copy of a game that they share says whose turn it is.
const running = computed(() => listed.value.map((game) => ownGames.find(game.id) ?? game))

const { load } = useLoading(async () => {
  const lists = ['playing', 'waiting'].map((status) => fetchGames({ user: profile.id, status }, MOST_PAGES))
  listed.value = (await Promise.all(lists)).flat().filter((game) => seatOf(game, profile) !== null)
})

watch(
  () => ownGames.endings,
  () => load(),
  { immediate: true },
)
</script>

<template>
  <div class="flex flex-col gap-6 lg:flex-row-reverse">
    <div v-if="profile.against || profile.tally.kinds.length" class="shrink-0 space-y-6 lg:w-80">
      <section v-if="profile.against" aria-labelledby="against">
        <h2 id="against" class="px-1 font-display text-xl/9 font-bold">Your record against them</h2>
        <TallyTable v-if="profile.against.kinds.length" :counts="profile.against.kinds" />
        <p v-else class="px-1 text-sm text-muted">You have not finished a game against each other yet.</p>
      </section>
      <section v-if="profile.tally.kinds.length" aria-labelledby="tally">
        <h2 id="tally" class="px-1 font-display text-xl/9 font-bold">Tally</h2>
        <SplitTally :tally="profile.tally" />
      </section>
    </div>
    <div class="min-w-0 flex-1 space-y-6">
      <ShortList v-if="running.length" v-slot="{ shown }" title="Running" :items="running" :most="4">
        <GameRow v-for="game in shown" :key="game.id" :game="game" />
      </ShortList>
      <FinishedGames :of="profile" :kinds="profile.tally.kinds">No finished games yet.</FinishedGames>
    </div>
  </div>
</template>
