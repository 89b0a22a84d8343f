<script setup lang="ts">
import { computed } from 'vue'
import { RouterLink } from 'vue-router'
import { useSession } from '@/account/session'
import { useKinds } from '@/kinds/kinds'
import { gamePath } from '@/navigation/addresses'
import { useAnswers } from '@/people/answers'
import { useBlocks } from '@/people/blocks'
import { inviterOf, isRematch } from '@/people/summary'
import type { Summary } from '@/protocol'
import { say } from '@/words/sentence'
import { stakesAndPace } from '@/words/stakes'
import LinkedSentence from '@/lists/LinkedSentence.vue'

const { game } = defineProps<{ game: Summary }>()
const session = useSession()
const kinds = useKinds()
const answers = useAnswers()
const blocks = useBlocks()
// A tournament is no person: it has no profile, and cannot be blocked.
const inviter = computed(() => (game.tournament ? undefined : inviterOf(game, session.user)))
const terms = computed(() =>
  [
    isRematch(game, session.user) && 'Rematch',
    game.seats.length > 2 && `${game.seats.length} players`,
    stakesAndPace(game),
  ]
    .filter(Boolean)
    .join(' · '),
)
</script>

<template>
  <li class="flex items-center gap-1 py-1.5 pl-3" :class="{ 'pr-2': game.tournament }">
    <div class="min-w-0 flex-1 text-sm">
      <p class="line-clamp-2">
        <RouterLink :to="gamePath(game.id)" class="font-display text-base/5 font-bold">
          {{ kinds.title(game.kind) }}
        </RouterLink>
        <LinkedSentence v-if="inviter" :sentence="say` from ${inviter}`" />
        <template v-else-if="game.tournament">{{ ' tournament' }}</template>
      </p>
      <p class="text-muted">{{ game.tournament ? 'Your table is ready' : terms }}</p>
    </div>
    <button class="button button-main px-2.5" :aria-busy="answers.busy === game.id" @click="answers.accept(game.id)">
      {{ game.tournament ? 'Sit down' : 'Accept' }}
    </button>
    <button class="button px-2" :aria-busy="answers.busy === game.id" @click="answers.decline(game.id)">Decline</button>
    <button
      v-if="!game.tournament"
      class="button button-icon mr-1 text-muted"
      :class="{ invisible: !inviter }"
      title="Block"
      :aria-label="`Block ${inviter?.name}`"
      @click="inviter && blocks.askToBlock(inviter)"
    >
      <svg viewBox="0 0 24 24" class="size-4.5" fill="none" stroke="currentColor" stroke-width="2" aria-hidden="true">
        <circle cx="12" cy="12" r="9" />
        <path d="m6 6 12 12" />
      </svg>
    </button>
  </li>
</template>
