<script setup lang="ts">
import { watch } from 'vue'
import { useSession } from '@/account/session'
import { useLoading } from '@/feedback/loading'
import { useOwnGames } from '@/people/ownGames'
import { seatOf } from '@/people/summary'
import type { User } from '@/protocol'
import FinishedRow from './FinishedRow.vue'
import GameRow from './GameRow.vue'
import KindFilter from './KindFilter.vue'
import ListPager from './ListPager.vue'
import { createPaging } from './paging'

/** The finished games of the user `of`, or else everybody's. The slot is shown if there are none. */
const { of } = defineProps<{ of?: User; kinds: { kind: string }[] }>()
const session = useSession()
const ownGames = useOwnGames()
const isOwn = of !== undefined && of.id === session.user?.id
const finished = createPaging({ ...(isOwn ? { mine: true } : { user: of?.id }), status: 'finished', kind: '' })
const { filter, cursors, page, setFilter, older, newer } = finished
const { load, trouble } = useLoading(finished.load)

watch([finished.address, () => ownGames.endings], () => load(), { immediate: true })
</script>

<template>
  <section aria-labelledby="finished" class="min-w-0 flex-1">
    <div class="mb-3 flex items-center justify-between gap-2">
      <h2 id="finished" class="font-display text-2xl leading-10 font-bold">Finished</h2>
      <KindFilter :among="kinds" :chosen="filter.kind" @choose="setFilter({ kind: $event })" />
    </div>
    <ul v-if="page?.games.length" class="panel divide-y divide-line">
      <template v-for="game in page.games" :key="game.id">
        <FinishedRow v-if="of && game.result" :game="game" :result="game.result" :seat="seatOf(game, of) ?? 0" />
        <GameRow v-else :game="game" />
      </template>
    </ul>
    <p v-else-if="!page" class="panel p-8 text-center text-muted">{{ trouble ?? 'Looking for games…' }}</p>
    <p v-else-if="!page.partial" class="panel p-8 text-center text-muted"><slot /></p>
    <ListPager :page="page" :number="cursors.length + 1" @newer="newer" @older="older" />
  </section>
</template>
