<script setup lang="ts">
import { computed, ref } from 'vue'
import { RouterLink } from 'vue-router'
import NameForm from '@/account/NameForm.vue'
import { useSession } from '@/account/session'
import { lazyComponent } from '@/feedback/lazyComponent'
import { hasOwnScreen } from '@/games/catalogue'
import { useKinds } from '@/kinds/kinds'
import AppHeader from '@/layout/AppHeader.vue'
import ConnectionBanner from '@/layout/ConnectionBanner.vue'
import { useTabLabel } from '@/layout/tabLabel'
import GameRow from '@/lists/GameRow.vue'
import { isInvited, isTurnOf } from '@/people/summary'
import AllGames from './AllGames.vue'
import { useLobbyFeed } from './feed'
import GameTile from './GameTile.vue'
import ReturnNotice from './ReturnNotice.vue'

const importSheet = () => import('./GameSheet.vue')
const GameSheet = lazyComponent('The choice of a game', importSheet)
// Fetched along with the kinds, so that a tile answers as soon as it is there.
importSheet().catch(() => {})

const session = useSession()
const kinds = useKinds()
const { mine, down, trouble } = useLobbyFeed()
const tiles = computed(() => kinds.all.toSorted((a, b) => Number(hasOwnScreen(b.kind)) - Number(hasOwnScreen(a.kind))))
const chosen = ref<string | null>(null)
const turns = computed(() => mine.value.filter((game) => isTurnOf(game, session.user)).length)
const calls = computed(() => turns.value + mine.value.filter((game) => isInvited(game, session.user)).length)

useTabLabel(
  () => null,
  () => turns.value > 0,
)
</script>

<template>
  <div class="mx-auto max-w-5xl px-3 pb-16 sm:px-6">
    <ConnectionBanner v-if="down" />
    <AppHeader>
      <RouterLink v-if="session.user" to="/games" class="button button-quiet max-sm:px-2">
        Your games
        <span
          v-if="calls"
          class="min-w-5 rounded-full bg-gold px-1 text-center text-xs/5 text-coal"
          title="Waiting for you"
        >
          {{ calls }}<span class="sr-only"> waiting for you</span>
        </span>
      </RouterLink>
    </AppHeader>
    <main class="space-y-5 sm:space-y-8">
      <div class="flex flex-wrap items-end justify-between gap-x-10 gap-y-3 sm:pt-4">
        <div>
          <h1 class="font-display text-3xl font-bold sm:text-4xl">Pull up a chair</h1>
          <p class="mt-1 text-muted">Play a bot right now, or send a friend a link.</p>
        </div>
        <NameForm v-if="session.known && !session.user" scope="browser" class="w-full sm:w-80" />
      </div>
      <ul aria-label="Games to play" class="grid grid-cols-3 gap-2 sm:grid-cols-5 lg:gap-3">
        <li v-for="kind in tiles" :key="kind.kind">
          <GameTile :kind="kind" @click="chosen = kind.kind" />
          <GameSheet :kind="kind" :shown="chosen === kind.kind" @close="chosen = null" />
        </li>
      </ul>
      <section v-if="mine.length" aria-labelledby="your-games">
        <div class="mb-3 flex items-baseline justify-between">
          <h2 id="your-games" class="font-display text-2xl font-bold">Your games</h2>
          <RouterLink to="/games" class="text-sm font-semibold text-accent underline">Results and replays</RouterLink>
        </div>
        <ul class="panel divide-y divide-line">
          <GameRow v-for="game in mine" :key="game.id" :game="game" />
        </ul>
      </section>
      <AllGames :trouble="trouble" />
    </main>
    <ReturnNotice :games="mine" />
  </div>
</template>
