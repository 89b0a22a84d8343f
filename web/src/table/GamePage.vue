<script setup lang="ts">
import { onBeforeUnmount, shallowRef, watch } from 'vue'
import AppHeader from '@/app/AppHeader.vue'
import AppLink from '@/app/AppLink.vue'
import { useKinds } from '@/app/kinds'
import LinkBanner from '@/app/LinkBanner.vue'
import { offerReload } from '@/app/onDemand'
import { useSession } from '@/app/session'
import { useTabLabel } from '@/app/tab'
import { useToasts } from '@/app/toasts'
import { loadScreen } from '@/games/catalogue'
import type { Screen } from '@/games/screen'
import { syncClock } from '@/net/clock'
import { useConnection } from './connection'
import LiveGame from './LiveGame.vue'

const { id } = defineProps<{ id: string }>()
const connection = useConnection()
const session = useSession()
const kinds = useKinds()
const toasts = useToasts()
const screen = shallowRef<Screen | null>(null)

watch(
  () => session.known && (session.user?.id ?? 'nobody'),
  (login) => login && connection.open(id),
  { immediate: true },
)
watch(
  () => connection.state,
  (state) => {
    if (state === 'open') syncClock()
    if (state !== 'unauthenticated') return
    toasts.show('Your login has ended.')
    toasts.attempt(session.load)
  },
)
watch(
  () => connection.latest?.kind,
  async (kind) => {
    if (!kind) return
    screen.value = await loadScreen(kind, id).catch(() => null)
    if (!screen.value) offerReload('The table')
  },
)
onBeforeUnmount(connection.close)

useTabLabel(
  () => connection.latest && (screen.value?.about?.title ?? kinds.title(connection.latest.kind)),
  () => Boolean(connection.latest?.legal.length),
)
</script>

<template>
  <div class="mx-auto flex min-h-dvh max-w-[90rem] flex-col px-2 pb-3 sm:px-4">
    <LinkBanner v-if="connection.state === 'down'" />
    <LiveGame v-if="connection.latest && screen" :start="connection.latest" :screen="screen" />
    <template v-else>
      <AppHeader />
      <main class="felt rim grid flex-1 place-items-center p-4 text-center">
        <div v-if="connection.state === 'missing'">
          <h1 class="font-display text-3xl font-bold">
            {{ connection.obstacle ? 'This game cannot go on' : 'There is no such game' }}
          </h1>
          <p class="mt-2 mb-6">
            {{ connection.obstacle ?? 'The table may have closed, or the link may be incomplete.' }}
          </p>
          <AppLink to="/lobby" class="button button-gold">Go to the lobby</AppLink>
        </div>
        <h1 v-else class="flex items-center gap-3"><span class="spinner" />Finding the table…</h1>
      </main>
    </template>
  </div>
</template>
