<script setup lang="ts">
import { watch } from 'vue'
import { useArrival } from './account/arrival'
import { useKinds } from './app/kinds'
import { useLoading } from './app/loading'
import NameDialog from './app/NameDialog.vue'
import QuestionDialog from './app/QuestionDialog.vue'
import { useQuestions } from './app/questions'
import { useRoute } from './app/route'
import { useSession } from './app/session'
import { useTaps } from './app/taps'
import TapShield from './app/TapShield.vue'
import ToastList from './app/ToastList.vue'
import { useToasts } from './app/toasts'
import LobbyPage from './lobby/LobbyPage.vue'
import GamePage from './table/GamePage.vue'
import YourGamesPage from './yours/YourGamesPage.vue'

const route = useRoute()
const session = useSession()
const questions = useQuestions()
const kinds = useKinds()
const toasts = useToasts()

const { load, trouble } = useLoading(() => Promise.all([session.load(), kinds.load()]))
watch(trouble, (message) => message && toasts.showOutage(message))
load()
useArrival()
watch([() => route.gameId, () => route.atYourGames], useTaps().shield)
</script>

<template>
  <GamePage v-if="route.gameId" :id="route.gameId" :key="route.gameId" />
  <YourGamesPage v-else-if="route.atYourGames" />
  <LobbyPage v-else />
  <NameDialog v-if="session.prompt" :scope="session.prompt.scope" @close="session.prompt?.close($event)" />
  <QuestionDialog v-if="questions.open" :question="questions.open" @answer="questions.open?.answer($event)" />
  <ToastList />
  <TapShield />
</template>
