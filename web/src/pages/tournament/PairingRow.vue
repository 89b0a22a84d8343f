<script setup lang="ts">
import { computed } from 'vue'
import { RouterLink } from 'vue-router'
import { gamePath } from '@/navigation/addresses'
import type { TournamentTable, User } from '@/protocol'
import { queryFor } from '@/replay/bookmark'
import { isUndecided } from '@/tournaments/rounds'
import { formatPoints } from '@/tournaments/wording'
import type { Name } from '@/words/names'
import PlayerName from '@/words/PlayerName.vue'
import { plain, shortListOf } from '@/words/sentence'

const STATES: Record<TournamentTable['status'], string> = {
  waiting: 'Sitting down',
  playing: 'Playing',
  played: 'Played',
  walkover: 'Walkover',
  bye: 'Sits out',
  void: 'Called off',
}

const { table, isOwn, nameOf } = defineProps<{ table: TournamentTable; isOwn: boolean; nameOf: (user: User) => Name }>()
const names = computed(() => plain(shortListOf(table.seats.map(({ user }) => nameOf(user)))))
const link = computed(() => {
  if (!table.game_id) return null
  const path = gamePath(table.game_id)
  if (isUndecided(table)) return { verb: isOwn ? 'Open' : 'Watch', to: path }
  return table.status === 'played' ? { verb: 'Replay', to: { path, query: queryFor({ step: 0, view: 'all' }) } } : null
})
</script>

<template>
  <li class="relative flex items-center gap-3 px-3 py-2 text-sm" :class="{ 'bg-gold/15': isOwn }">
    <div class="min-w-0 flex-1">
      <p v-for="{ user, points, absent } in table.seats" :key="user.id" class="flex items-baseline gap-2">
        <PlayerName :who="nameOf(user)" cut />
        <span v-if="absent && table.status !== 'bye'" class="shrink-0 text-xs text-muted">
          {{ points === null ? ' not here yet' : ' did not play' }}
        </span>
        <span v-if="points !== null" class="ml-auto tabular-nums">{{ ` ${formatPoints(points)} ` }}</span>
      </p>
    </div>
    <p class="w-22 shrink-0 text-right">
      <span class="block text-xs text-muted">{{ STATES[table.status] }}</span>
      <RouterLink
        v-if="link"
        :to="link.to"
        :aria-label="`${link.verb}: ${names}`"
        class="font-semibold text-accent after:absolute after:inset-0 hover:after:bg-accent/6"
      >
        {{ link.verb }}
      </RouterLink>
    </p>
  </li>
</template>
