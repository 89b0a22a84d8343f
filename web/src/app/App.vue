<script setup lang="ts">
import { watch } from 'vue'
import { RouterView, useRoute } from 'vue-router'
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

const route = useRoute()
const session = useSession()
const questions = useQuestions()
const kinds = useKinds()
const toasts = useToasts()

const { load, trouble } = useLoading(() => Promise.all([session.load(), kinds.load()]))
watch(trouble, (message) => message && toasts.showOutage(message))
load()
useDeviceLinkLogin()
watch(() => route.path, useTaps().shield)
</script>

<template>
  <RouterView v-slot="{ Component }">
    <!-- Another game gets a page of its own, though its route is the same. -->
    <component :is="Component" :key="route.params.id" />
  </RouterView>
  <NameDialog v-if="session.prompt" :scope="session.prompt.scope" @close="session.prompt?.close($event)" />
  <QuestionDialog v-if="questions.open" :question="questions.open" @answer="questions.open?.answer($event)" />
  <ToastList />
  <TapShield />
</template>
