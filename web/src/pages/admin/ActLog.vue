<script setup lang="ts">
import { RouterLink } from 'vue-router'
import { gamePath, tournamentPath } from '@/navigation/addresses'
import { query, request } from '@/net/http'
import type { AdminActs } from '@/protocol'
import { formatMoment } from '@/words/dates'
import SentenceText from '@/words/SentenceText.vue'
import { sentenceOf } from './actWords'
import { useList } from './list'
import ListPanel from './ListPanel.vue'

const log = useList(async (cursor) => {
  const { acts, next } = await request<AdminActs>('GET', `/admin/log${query({ cursor })}`)
  return { items: acts, next }
})
</script>

<template>
  <ListPanel v-slot="{ item: act }" :list="log" label="Log" empty="No admin has done anything yet.">
    <p><SentenceText :sentence="sentenceOf(act)" /></p>
    <p class="text-sm text-muted">
      <time :datetime="act.at">{{ formatMoment(act.at) }}</time>
      <template v-if="act.game_id">
        · <RouterLink :to="gamePath(act.game_id)" class="text-accent underline">See the table</RouterLink>
      </template>
      <template v-if="act.tournament_id">
        ·
        <RouterLink :to="tournamentPath(act.tournament_id)" class="text-accent underline"
          >See the tournament</RouterLink
        >
      </template>
    </p>
  </ListPanel>
</template>
