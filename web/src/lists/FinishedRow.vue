<script setup lang="ts">
import { computed } from 'vue'
import { RouterLink } from 'vue-router'
import { useSession } from '@/account/session'
import { gamePath } from '@/navigation/addresses'
import type { Result, Summary } from '@/protocol'
import { queryFor } from '@/replay/bookmark'
import { formatMoment } from '@/words/dates'
import { nameAt } from '@/words/names'
import { cause, earlierConcessions, outcomesOf, sharedScore } from '@/words/outcome'
import { say, shortListOf } from '@/words/sentence'
import SentenceText from '@/words/SentenceText.vue'
import RowText from './RowText.vue'

const { game, result, seat } = defineProps<{ game: Summary; result: Result; seat: number }>()
const session = useSession()

const BADGES = {
  won: { text: 'Won', look: 'bg-accent text-on-accent' },
  drawn: { text: 'Drawn', look: 'bg-accent/12 text-accent' },
  lost: { text: 'Lost', look: 'bg-muted/10 text-muted' },
  none: { text: 'No result', look: 'border border-dashed border-muted text-muted' },
}

const outcomes = computed(() => outcomesOf(result, game.seats))
const badge = computed(() => {
  const score = sharedScore(result)
  return score === undefined ? BADGES[outcomes.value[seat] ?? 'none'] : { ...BADGES.lost, text: `Score ${score}` }
})
const others = computed(() => game.seats.filter((other) => other.seat !== seat).map((other) => other.seat))
const company = computed(() => say`with ${shortListOf(others.value.map((other) => nameAt(game.seats, other)))}`)
const ending = computed(() => {
  const { reason, scores } = result
  const seats = game.seats.map((each) =>
    each.user && each.user.id === session.user?.id ? { ...each, user: { id: '', name: 'You' } } : each,
  )
  const score = [seat, ...others.value].map((each) => scores?.[each]).join(' – ')
  const isShared = sharedScore(result) !== undefined || outcomes.value.every((outcome) => outcome === 'won')
  const why = reason === 'played' && scores && !isShared ? say`Score ${score}.` : cause(result, seats)
  return [...why, ...earlierConcessions(result, seats)].map((part, index, { length }) =>
    typeof part === 'string' && index === length - 1 ? part.replace(/\.$/, '') : part,
  )
})
</script>

<template>
  <li class="group flex items-stretch">
    <RouterLink
      :to="gamePath(game.id)"
      class="flex min-w-0 flex-1 items-center py-2.5 pl-3 group-first:rounded-tl-2xl group-last:rounded-bl-2xl hover:bg-accent/6 sm:pl-4"
    >
      <RowText :game="game" :badge="badge.text" :look="badge.look">
        <template #players><SentenceText v-if="others.length" :sentence="company" class="text-sm" /></template>
        <SentenceText :sentence="ending" /> ·
        <time :datetime="game.created_at">{{ formatMoment(game.created_at) }}</time>
      </RowText>
    </RouterLink>
    <RouterLink
      :to="{ path: gamePath(game.id), query: queryFor({ step: 0, view: 'all' }) }"
      class="flex shrink-0 items-center px-3 text-sm font-semibold text-accent group-first:rounded-tr-2xl group-last:rounded-br-2xl hover:bg-accent/6 sm:px-4"
    >
      Replay
    </RouterLink>
  </li>
</template>
