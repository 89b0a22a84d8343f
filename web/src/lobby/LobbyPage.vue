<script setup lang="ts">
import AppHeader from '@/app/AppHeader.vue'
import { useKinds } from '@/app/kinds'
import LinkBanner from '@/app/LinkBanner.vue'
import NameForm from '@/app/NameForm.vue'
import { useQuestions } from '@/app/questions'
import { useSession } from '@/app/session'
import { useTabLabel } from '@/app/tab'
import { useToasts } from '@/app/toasts'
import AllGames from './AllGames.vue'
import { useLobbyFeed } from './feed'
import GameRow from './GameRow.vue'
import GameTile from './GameTile.vue'
import { awaits } from './summary'

const session = useSession()
const kinds = useKinds()
const questions = useQuestions()
const toasts = useToasts()
const { mine, down } = useLobbyFeed()

useTabLabel(
  () => null,
  () => mine.value.some((game) => awaits(game, session.user)),
)

async function logOut() {
  const text = 'A name has no password, so you cannot get back into this login or its games.'
  if (await questions.ask({ title: 'Log out?', text, choices: ['Log out'], cancel: 'Stay' }))
    toasts.attempt(session.logOut)
}
</script>

<template>
  <div class="mx-auto max-w-5xl px-3 pb-12 sm:px-6">
    <LinkBanner v-if="down" />
    <AppHeader>
      <template v-if="session.user">
        <bdi class="truncate text-sm font-semibold">{{ session.user.name }}</bdi>
        <span v-if="session.scope === 'tab'" class="ml-1 shrink-0 text-xs text-muted">this tab</span>
        <button class="button button-quiet text-muted" @click="logOut">Log out</button>
      </template>
    </AppHeader>
    <main class="space-y-8">
      <div class="flex flex-wrap items-end justify-between gap-x-10 gap-y-4 pt-4">
        <div>
          <h1 class="font-display text-4xl font-bold">Pull up a chair</h1>
          <p class="mt-1 text-muted">Play a bot right now, or send a friend a link.</p>
        </div>
        <NameForm v-if="session.known && !session.user" scope="browser" class="w-full sm:w-80" />
      </div>
      <div class="grid grid-cols-[repeat(auto-fit,minmax(min(18rem,100%),1fr))] items-start gap-4">
        <GameTile v-for="kind in kinds.all" :key="kind.kind" :kind="kind" />
      </div>
      <section v-if="mine.length" aria-labelledby="your-games">
        <h2 id="your-games" class="mb-3 font-display text-2xl font-bold">Your games</h2>
        <ul class="panel divide-y divide-line">
          <GameRow v-for="game in mine" :key="game.id" :game="game" />
        </ul>
      </section>
      <AllGames />
    </main>
  </div>
</template>
