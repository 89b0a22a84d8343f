<script setup lang="ts">
import { computed, onBeforeUnmount, shallowRef, watch } from 'vue'
import { RouterLink, useRouter } from 'vue-router'
import { useSession } from '@/account/session'
import { lazyComponent, offerReload } from '@/feedback/lazyComponent'
import { useLoading } from '@/feedback/loading'
import { useToasts } from '@/feedback/toasts'
import { loadScreen } from '@/games/catalogue'
import { useKinds } from '@/kinds/kinds'
import AppHeader from '@/layout/AppHeader.vue'
import ConnectionBanner from '@/layout/ConnectionBanner.vue'
import { useTabLabel } from '@/layout/tabLabel'
import { tournamentPath } from '@/navigation/addresses'
import { checkClock, syncClockIfInDoubt } from '@/net/clock'
import { Refusal } from '@/net/http'
import type { Snapshot } from '@/protocol'
import { hasStarted } from '@/protocol/status'
import { usePush } from '@/push/push'
import { useReplayPrefetch } from '@/replay/prefetch'
import { useConnection } from '@/table/connection'
import type { Screen } from '@/games/screen'
import { createTalk, provideTalk } from '@/talk/talk'
import { say } from '@/words/sentence'
import SentenceText from '@/words/SentenceText.vue'
import LiveGame from './LiveGame.vue'

const MissedRound = lazyComponent('A note on your tournament', () => import('./MissedRound.vue'))

const { id } = defineProps<{ id: string }>()
const connection = useConnection()
const session = useSession()
const kinds = useKinds()
const toasts = useToasts()
const router = useRouter()
const push = usePush()
const talk = createTalk(id)
provideTalk(talk)
useReplayPrefetch()
const screen = shallowRef<Screen | null>(null)
const loadSession = useLoading(session.load).load
const { load: fetchScreen, trouble } = useLoading(async (kind: string) => {
  try {
    screen.value = await loadScreen(kind, id)
  } catch (error) {
    if (error instanceof Refusal) throw error
    offerReload('The table')
  }
})

watch(
  () => session.known && (session.user?.id ?? 'nobody'),
  (login) => login && connection.open(id),
  { immediate: true },
)
watch(
  () => connection.state,
  (state, before) => {
    if (state === 'open' && before === 'down') toasts.endOutage()
    if (state === 'open') syncClockIfInDoubt()
    if (state !== 'unauthenticated') return
    toasts.show('Your login has ended.')
    loadSession()
  },
)
watch(
  () => connection.latest?.kind,
  (kind) => kind && fetchScreen(kind),
)
const loadWithdrawn = useLoading(kinds.loadWithdrawn).load
watch(
  () => kinds.all.length > 0 && connection.latest?.kind,
  (kind) => kind && !kinds.about(kind) && loadWithdrawn(kind, id),
)

/** The table as it last was, if it had not started. Only such a table can close. */
const waited = shallowRef<Snapshot | null>(null)
watch(
  () => connection.latest,
  (table) => table && (waited.value = hasStarted(table) ? null : table),
)
// The tournament's page says why its table has closed.
watch(
  () => connection.state === 'missing' && waited.value?.tournament,
  (tournament) => tournament && router.replace(tournamentPath(tournament)),
)
const loss = computed(() => {
  const { obstacle } = connection
  if (obstacle && !waited.value) return { title: 'This game cannot go on', why: [obstacle] }
  if (!waited.value) {
    return { title: 'There is no such game', why: say`The table may have closed, or the link may be incomplete.` }
  }
  const { host } = waited.value
  const who = host && host.id !== session.user?.id ? say`Its host, ${{ name: host.name }}, has left` : say`It was left`
  return { title: 'This table has closed', why: say`${who}, or it waited too long for players.` }
})

const clearNotification = () => document.hidden || push.clear(id)
watch([() => push.on, () => connection.latest?.legal.length], clearNotification, { immediate: true })
addEventListener('visibilitychange', clearNotification)
onBeforeUnmount(() => removeEventListener('visibilitychange', clearNotification))
onBeforeUnmount(connection.follow((message) => message.type === 'update' && checkClock(message.at)))
onBeforeUnmount(connection.close)

useTabLabel(
  () => connection.latest && (screen.value?.about?.title ?? kinds.title(connection.latest.kind)),
  () => Boolean(connection.latest?.legal.length),
  () => talk.unread,
)
</script>

<template>
  <div class="mx-auto flex min-h-dvh max-w-[90rem] flex-col px-2 pb-3 sm:px-4">
    <ConnectionBanner v-if="connection.state === 'down'" />
    <LiveGame v-if="connection.latest && screen" :start="connection.latest" :screen="screen" />
    <template v-else>
      <AppHeader />
      <main class="felt rim grid flex-1 place-items-center p-4 text-center">
        <div v-if="connection.state === 'missing'">
          <h1 class="font-display text-3xl font-bold">{{ loss.title }}</h1>
          <p class="mt-2 mb-6"><SentenceText :sentence="loss.why" /></p>
          <MissedRound v-if="session.user" />
          <RouterLink to="/lobby" class="button button-gold">Go to the lobby</RouterLink>
        </div>
        <div v-else>
          <h1 class="flex items-center justify-center gap-3"><span class="spinner" />Finding the table…</h1>
          <p role="status" class="mt-2 text-sm">{{ trouble }}</p>
        </div>
      </main>
    </template>
  </div>
</template>
