<script setup lang="ts">
import { watch, watchEffect } from 'vue'
import { RouterView, useRoute } from 'vue-router'
import { useDeviceLinkLogin } from '@/account/devices/deviceLinks'
import { useInvitationLinks } from '@/account/invitation'
import NameDialog from '@/account/NameDialog.vue'
import { useSession } from '@/account/session'
import { useTaps } from '@/controls/taps'
import TapShield from '@/controls/TapShield.vue'
import { lazyComponent } from '@/feedback/lazyComponent'
import { useLoading } from '@/feedback/loading'
import QuestionDialog from '@/feedback/QuestionDialog.vue'
import { useQuestions } from '@/feedback/questions'
import ToastList from '@/feedback/ToastList.vue'
import { useToasts } from '@/feedback/toasts'
import { useKinds } from '@/kinds/kinds'
import { waiting } from '@/layout/waiting'
import { useNotices } from '@/people/notices'
import { useOwnGames } from '@/people/ownGames'
import { useUserFeed } from '@/people/userFeed'
import type { Summary } from '@/protocol'
import UpgradeOffer from '@/push/UpgradeOffer.vue'

const BannedPage = lazyComponent('This page', () => import('@/layout/BannedPage.vue'))
const DoorPage = lazyComponent('This page', () => import('@/layout/DoorPage.vue'))
const NoticeList = lazyComponent('A notice', () => import('@/people/NoticeList.vue'))

const route = useRoute()
const session = useSession()
const questions = useQuestions()
const kinds = useKinds()
const toasts = useToasts()
const notices = useNotices()
const ownGames = useOwnGames()

const login = useLoading(session.load)
const offer = useLoading(async () => session.admitted && kinds.load())
watch(
  () => login.trouble.value ?? offer.trouble.value,
  (message) => message && toasts.showOutage(message),
)
login.load()
watch(
  () => session.admitted,
  (admitted) => {
    offer.load()
    if (admitted) return
    // These belong to a page that has gone.
    toasts.toasts = []
    questions.open?.answer(null)
    session.prompt?.close(false)
  },
  { immediate: true },
)
useDeviceLinkLogin()
useInvitationLinks()
watch([() => route.path, () => session.admitted], useTaps().shield)

useUserFeed()
watchEffect(() => (notices.onScreen = route.name === 'game' ? String(route.params.id) : null))
watchEffect(() => {
  const count = (games: Summary[]) => games.filter(({ id }) => id !== notices.onScreen).length
  waiting.value = { turns: count(ownGames.waitingForMe), invitations: count(ownGames.invitations) }
})
</script>

<template>
  <RouterView v-if="session.admitted" v-slot="{ Component }">
    <!-- Another game or person gets a page of its own, though its route is the same. -->
    <component :is="Component" :key="route.params.id" />
  </RouterView>
  <BannedPage v-else-if="session.banned" />
  <DoorPage v-else-if="session.known" />
  <NameDialog v-if="session.prompt" :scope="session.prompt.scope" @close="session.prompt?.close($event)" />
  <QuestionDialog v-if="questions.open" :question="questions.open" @answer="questions.open?.answer($event)" />
  <UpgradeOffer />
  <div aria-live="polite"><NoticeList v-if="notices.shown.length" /></div>
  <ToastList />
  <TapShield />
</template>
