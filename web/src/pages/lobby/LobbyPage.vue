<script setup lang="ts">
import { computed, ref } from 'vue'
import { RouterLink } from 'vue-router'
import NameForm from '@/account/NameForm.vue'
import { useSession } from '@/account/session'
import { lazyComponent } from '@/feedback/lazyComponent'
import { hasOwnScreen } from '@/games/catalogue'
import { useKinds } from '@/kinds/kinds'
import SitePage from '@/layout/SitePage.vue'
import GameRow from '@/lists/GameRow.vue'
import ShortList from '@/lists/ShortList.vue'
import { useOwnGames } from '@/people/ownGames'
import { freeSeats } from '@/people/summary'
import PushOffer from '@/push/PushOffer.vue'
import { counted } from '@/words/sentence'
import { stakesAndPace } from '@/words/stakes'
import { useLobbyFeed } from './feed'
import GamesToWatch from './GamesToWatch.vue'
import GameTile from './GameTile.vue'
import InvitationList from './InvitationList.vue'
import LobbyTournaments from './LobbyTournaments.vue'
import OnlinePeople from './OnlinePeople.vue'
import { useOpenTables } from './openTables'
import ReturnNotice from './ReturnNotice.vue'
import TableRow from './TableRow.vue'
import YourTurn from './YourTurn.vue'

const importSheet = () => import('@/newTable/GameSheet.vue')
const GameSheet = lazyComponent('The choice of a game', importSheet)
// Fetched along with the kinds, so that a tile answers as soon as it is there.
importSheet().catch(() => {})

const CLUB_PAGES = { '/tournaments': 'Tournaments', '/standings': 'Standings' }

const session = useSession()
const kinds = useKinds()
const ownGames = useOwnGames()
const openTables = useOpenTables()
const tournamentsLoaded = ref(false)
const { ready, down, trouble } = useLobbyFeed(tournamentsLoaded)
const tiles = computed(() => kinds.all.toSorted((a, b) => Number(hasOwnScreen(b.kind)) - Number(hasOwnScreen(a.kind))))
const chosen = ref<string | null>(null)
</script>

<template>
  <SitePage page="lobby" :down="down">
    <main class="space-y-2" :class="{ invisible: !ready }">
      <div
        class="flex flex-wrap items-end justify-between gap-x-10 gap-y-3 px-1 pb-2"
        :class="{ 'sr-only': session.user }"
      >
        <div>
          <h1 class="font-display text-3xl font-bold sm:pt-4 sm:text-4xl">Pull up a chair</h1>
          <p class="mt-1 text-muted">Play friends or a bot, right now or over days.</p>
        </div>
        <NameForm v-if="session.known && !session.user" scope="browser" class="w-full sm:w-80" />
      </div>
      <div class="grid grid-cols-1 items-start gap-x-6 gap-y-2 md:grid-cols-[minmax(0,5fr)_minmax(0,6fr)]">
        <div class="space-y-2">
          <YourTurn />
          <InvitationList />
          <LobbyTournaments @loaded="tournamentsLoaded = true" />
          <ShortList title="Open tables" :items="openTables.tables ?? []" :most="3">
            <template #default="{ shown }">
              <TableRow v-for="game in shown" :key="game.id" :game="game" verb="Join">
                {{ counted(freeSeats(game), 'free seat') }} · {{ stakesAndPace(game) }}
              </TableRow>
            </template>
            <template #empty>
              {{
                openTables.tables
                  ? 'Nobody is looking for players. Choose a game to open a table.'
                  : 'Looking for tables…'
              }}
            </template>
          </ShortList>
          <OnlinePeople v-if="session.user" />
          <PushOffer v-if="ownGames.games.some((game) => game.move_seconds)" />
        </div>
        <div class="space-y-2">
          <section aria-labelledby="start">
            <div class="flex flex-wrap items-center pl-1">
              <h2 id="start" class="mr-auto font-display text-xl/9 font-bold">Start a game</h2>
              <RouterLink
                v-for="(title, path) in CLUB_PAGES"
                :key="path"
                :to="path"
                class="button button-quiet min-h-9 px-1 text-accent max-[26rem]:text-xs sm:px-2"
                >{{ title }}</RouterLink
              >
            </div>
            <ul aria-label="Games to play" class="grid grid-cols-3 gap-2 min-[24rem]:grid-cols-4 sm:max-md:grid-cols-5">
              <li v-for="kind in tiles" :key="kind.kind">
                <GameTile :kind="kind" @click="chosen = kind.kind" />
                <GameSheet :kind="kind" :shown="chosen === kind.kind" @close="chosen = null" />
              </li>
            </ul>
          </section>
          <ShortList v-if="ownGames.others.length" title="Waiting for others" :items="ownGames.others" :most="4">
            <template #default="{ shown }"><GameRow v-for="game in shown" :key="game.id" :game="game" /></template>
          </ShortList>
        </div>
      </div>
      <div class="space-y-2 pt-4"><GamesToWatch :trouble="trouble" /></div>
    </main>
    <ReturnNotice :games="ownGames.games" />
  </SitePage>
</template>
