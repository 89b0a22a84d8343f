<script setup lang="ts">
import { computed } from 'vue'
import { RouterLink } from 'vue-router'
import { useSession } from '@/account/session'
import { useKinds } from '@/kinds/kinds'
import { tournamentPath } from '@/navigation/addresses'
import type { TournamentSummary } from '@/protocol'
import { formatDay } from '@/words/dates'
import { counted } from '@/words/sentence'
import { stageOf } from './wording'

const { tournament } = defineProps<{ tournament: TournamentSummary }>()
const session = useSession()
const kinds = useKinds()

const terms = computed(() => {
  const { kind, players, move_seconds, status, created_at } = tournament
  const stage = status === 'finished' ? formatDay(created_at) : stageOf(tournament)
  return [kinds.title(kind), stage, counted(players, 'player'), move_seconds && 'Slow'].filter(Boolean).join(' · ')
})
const part = computed(() => {
  const { you, status, organiser } = tournament
  if (status === 'finished') return you ? 'You played' : 'View'
  if (you === 'in') return 'You are in'
  if (you === 'no_show') return 'Join again'
  if (organiser.id === session.user?.id) return 'Yours'
  return status === 'open' && you !== 'removed' ? 'Join' : 'View'
})
</script>

<template>
  <li class="group">
    <RouterLink
      :to="tournamentPath(tournament.id)"
      class="flex items-center gap-3 px-3 py-1.5 text-sm group-first:rounded-t-2xl group-last:rounded-b-2xl hover:bg-accent/6"
    >
      <span class="min-w-0 flex-1">
        <span class="block truncate font-display text-base/5 font-bold">
          <bdi translate="no">{{ tournament.name }}</bdi>
        </span>
        <span class="block text-muted">{{ terms }}</span>
      </span>
      <span class="shrink-0 font-semibold text-accent">{{ part }}</span>
    </RouterLink>
  </li>
</template>
