<script setup lang="ts">
import { ref, useId } from 'vue'
import { RouterLink } from 'vue-router'
import { useAttempts } from '@/feedback/attempts'
import { useQuestions } from '@/feedback/questions'
import { useToasts } from '@/feedback/toasts'
import { useKinds } from '@/kinds/kinds'
import PillRow from '@/controls/PillRow.vue'
import { gamePath } from '@/navigation/addresses'
import { query, request } from '@/net/http'
import type { GameList, Snapshot, Summary } from '@/protocol'
import { formatMoment } from '@/words/dates'
import { plain } from '@/words/sentence'
import SentenceText from '@/words/SentenceText.vue'
import { isolated } from '@/words/text'
import { useList } from './list'
import ListPanel from './ListPanel.vue'
import { gameIdIn, playersOf } from './tables'

const kinds = useKinds()
const questions = useQuestions()
const toasts = useToasts()
const { busy, problem, attempt } = useAttempts()
const pasted = ref('')
const note = ref('')
const ended = ref(new Set<string>())
const id = useId()
const status = ref<'playing' | 'waiting'>('playing')
const tables = useList(async (cursor) => {
  const { games, next } = await request<GameList>('GET', `/games${query({ status: status.value, cursor })}`)
  return { items: games, next }
}, status)

function askToEnd(game: Summary | Snapshot) {
  const effect = game.status === 'waiting' ? 'The table is closed.' : 'It ends at once, with no winner.'
  return questions.ask({
    title: `End this game of ${kinds.title(game.kind)}?`,
    text: `${isolated(plain(playersOf(game)))}. ${effect} This cannot be undone.`,
    choices: ['End it'],
    cancel: 'Cancel',
  })
}

async function end(gameId: string) {
  await request('POST', `/admin/games/${gameId}/end`).finally(() => void tables.load())
  // The server's list follows a moment later.
  ended.value.add(gameId)
}

async function endListed(game: Summary) {
  if (await askToEnd(game)) await toasts.attempt(() => end(game.id))
}

async function endPasted() {
  note.value = ''
  const gameId = gameIdIn(pasted.value)
  if (!gameId) return void (problem.value = 'That is no link to a game.')
  const game = await request<Snapshot>('GET', `/games/${gameId}`)
  if (game.status === 'finished') return void (problem.value = 'That game is over already.')
  if (!(await askToEnd(game))) return
  await end(gameId)
  pasted.value = ''
  note.value = 'The game has been ended.'
}
</script>

<template>
  <PillRow v-model="status" label="Tables" :choices="['playing', 'waiting']" />
  <ListPanel
    v-slot="{ item: game }"
    :list="tables"
    label="Tables"
    :empty="`No listed table is ${status}.`"
    :key-of="({ id }) => id"
  >
    <div class="flex items-center gap-2">
      <RouterLink :to="gamePath(game.id)" class="min-w-0 flex-1">
        <span class="block font-display text-lg font-bold">{{ kinds.title(game.kind) }}</span>
        <SentenceText :sentence="playersOf(game)" class="block text-sm" />
        <span class="block text-xs text-muted">Opened {{ formatMoment(game.created_at) }}</span>
      </RouterLink>
      <span v-if="ended.has(game.id)" class="px-3 text-sm text-muted">Ended</span>
      <button
        v-else
        class="button text-danger"
        :aria-label="`End ${kinds.title(game.kind)}, ${plain(playersOf(game))}`"
        @click="endListed(game)"
      >
        End
      </button>
    </div>
  </ListPanel>
  <form class="panel p-3" @submit.prevent="attempt(endPasted)">
    <label :for="id" class="mb-1 block text-sm font-semibold">Link of a game</label>
    <div class="flex gap-2">
      <input
        :id="id"
        v-model="pasted"
        class="field w-0 flex-1"
        autocomplete="off"
        autocapitalize="none"
        required
        :aria-describedby="`${id}-note`"
        @input="problem = note = ''"
      />
      <button class="button text-danger" :aria-busy="busy">End that game</button>
    </div>
    <p :id="`${id}-note`" role="status" class="mt-1 text-sm" :class="problem ? 'text-danger' : 'text-muted'">
      {{ problem || note || 'Unlisted tables are not shown above, but can be ended by their link.' }}
    </p>
  </form>
</template>
