<script setup lang="ts">
import { watch } from 'vue'
import { useDeviceLinkLogin } from '@/account/deviceLinks'
import NameDialog from '@/account/NameDialog.vue'
import { useSession } from '@/account/session'
import { useTaps } from '@/controls/taps'
import TapShield from '@/controls/TapShield.vue'
import { useLoading } from '@/feedback/loading'
import QuestionDialog from '@/feedback/QuestionDialog.vue'
import { useQuestions } from '@/feedback/questions'
import ToastList from '@/feedback/ToastList.vue'
import { useToasts } from '@/feedback/toasts'
import { useKinds } from '@/kinds/kinds'
import { useRoute } from '@/navigation/route'
import GamePage from '@/pages/game/GamePage.vue'
import LobbyPage from '@/pages/lobby/LobbyPage.vue'
import YourGamesPage from '@/pages/yourGames/YourGamesPage.vue'

const route = useRoute()
const session = useSession()
const questions = useQuestions()
const kinds = useKinds()
const toasts = useToasts()

const { load, trouble } = useLoading(() => Promise.all([session.load(), kinds.load()]))
watch(trouble, (message) => message && toasts.showOutage(message))
load()
useDeviceLinkLogin()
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
