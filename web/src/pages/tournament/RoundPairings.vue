<script setup lang="ts">
import { computed, ref } from 'vue'
import { useSession } from '@/account/session'
import { namesAmong } from '@/people/namesakes'
import type { Tournament, TournamentTable } from '@/protocol'
import { tablesOf } from '@/tournaments/rounds'
import TimeUntil from '@/tournaments/TimeUntil.vue'
import PairingRow from './PairingRow.vue'

const { tournament } = defineProps<{ tournament: Tournament }>()
const session = useSession()
/** An earlier round that the viewer has picked. Without one, the list follows the present round. */
const picked = ref<number | null>(null)
const round = computed({
  get: () => picked.value ?? tournament.round,
  set: (number) => (picked.value = number === tournament.round ? null : number),
})

const isOwn = ({ seats }: TournamentTable) => seats.some(({ user }) => user.id === session.user?.id)
const tables = computed(() => tablesOf(tournament, round.value).toSorted((a, b) => Number(isOwn(b)) - Number(isOwn(a))))
const nameOf = computed(() => namesAmong(tournament.standings.map(({ user }) => user)))
</script>

<template>
  <section aria-labelledby="pairings">
    <div class="mb-1 flex min-h-9 items-center justify-between gap-2 pl-1">
      <h2 id="pairings" class="font-display text-xl font-bold">Pairings</h2>
      <select v-if="tournament.round > 1" v-model="round" aria-label="Round" class="field h-9 text-sm">
        <option v-for="number in tournament.round" :key="number" :value="number">Round {{ number }}</option>
      </select>
    </div>
    <ul class="panel divide-y divide-line overflow-hidden">
      <PairingRow
        v-for="table in tables"
        :key="`${round} ${table.seats[0]?.user.id}`"
        :table="table"
        :is-own="isOwn(table)"
        :name-of="nameOf"
      />
    </ul>
    <p
      v-if="tournament.sit_by && tables.some(({ status }) => status === 'waiting')"
      class="mt-1 px-1 text-sm text-muted"
    >
      Players must sit down <TimeUntil :at="tournament.sit_by" deadline />.
    </p>
  </section>
</template>
