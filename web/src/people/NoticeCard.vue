<script setup lang="ts">
import { computed, useTemplateRef, watch } from 'vue'
import { RouterLink } from 'vue-router'
import { useSession } from '@/account/session'
import { useKinds } from '@/kinds/kinds'
import { gamePath, tournamentPath } from '@/navigation/addresses'
import { useConnection } from '@/table/connection'
import SentenceText from '@/words/SentenceText.vue'
import { useAnswers } from './answers'
import { type Notice, useNotices } from './notices'
import { noticeWords } from './noticeWords'

const SHOWN_SECONDS = 8
const INVITATION_SECONDS = 30

const { notice } = defineProps<{ notice: Notice }>()
const session = useSession()
const kinds = useKinds()
const notices = useNotices()
const answers = useAnswers()
const connection = useConnection()
const card = useTemplateRef('card')

const lines = computed(() => noticeWords(notice, kinds.title(notice.game.kind), session.user))
const invites = computed(() => notice.type === 'invited' || notice.type === 'rematch')
/** Leaving a live game asks a question, which has to come before a second game is started. */
const isPlayingLive = computed(() => {
  const game = notices.onScreen && connection.latest
  return game && game.status === 'playing' && game.you.seat !== null && !game.move_seconds
})

watch(
  () => notice.type,
  (_, __, onCleanup) => {
    // A live round is soon lost if this one is overlooked, so it stays for as long as the seat is kept.
    if (invites.value && notice.game.tournament && !notice.game.move_seconds) return
    let left = invites.value ? INVITATION_SECONDS : SHOWN_SECONDS
    const interval = setInterval(() => {
      const isUnseen = document.hidden || document.querySelector('dialog[open]')
      if (!isUnseen && !card.value?.matches(':hover, :focus-within') && --left <= 0) notices.dismiss(notice.game.id)
    }, 1000)
    onCleanup(() => clearInterval(interval))
  },
  { immediate: true },
)
</script>

<template>
  <div
    ref="card"
    class="panel flex w-full animate-rise items-center gap-1 border-l-4 border-l-gold py-1.5 pl-3 shadow-xl"
  >
    <p class="mr-1 min-w-0 flex-1 text-sm wrap-anywhere">
      <SentenceText :sentence="lines[0]" class="block font-semibold" />
      {{ ' ' }}
      <SentenceText :sentence="lines[1]" class="block text-muted" />
    </p>
    <button
      v-if="invites && !isPlayingLive"
      class="button button-main px-3"
      :aria-busy="answers.busy === notice.game.id"
      @click="answers.accept(notice.game.id)"
    >
      {{ notice.game.tournament ? 'Sit down' : 'Accept' }}
    </button>
    <RouterLink v-else-if="notice.type !== 'removed'" :to="gamePath(notice.game.id)" class="button px-3"
      >Open</RouterLink
    >
    <RouterLink v-else-if="notice.game.tournament" :to="tournamentPath(notice.game.tournament)" class="button px-3">
      Open
    </RouterLink>
    <button class="button button-quiet" aria-label="Dismiss" @click="notices.dismiss(notice.game.id)">✕</button>
  </div>
</template>
