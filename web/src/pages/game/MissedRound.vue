<script setup lang="ts">
import { shallowRef } from 'vue'
import { RouterLink } from 'vue-router'
import { useLoading } from '@/feedback/loading'
import { tournamentPath } from '@/navigation/addresses'
import { request } from '@/net/http'
import type { Tournaments, TournamentSummary } from '@/protocol'

/** A table that is gone cannot say whose it was. But whoever has missed a tournament's round needs the way back in. */
const missed = shallowRef<TournamentSummary>()
useLoading(async () => {
  const { tournaments } = await request<Tournaments>('GET', '/tournaments?mine=true')
  missed.value = tournaments.find(({ you, status }) => you === 'no_show' && status === 'playing')
}).load()
</script>

<template>
  <p v-if="missed" class="mb-6 wrap-anywhere">
    You have missed a round of <bdi translate="no">{{ missed.name }}</bdi>.
    <RouterLink :to="tournamentPath(missed.id)" class="font-semibold underline">Go there to join again</RouterLink>
  </p>
</template>
