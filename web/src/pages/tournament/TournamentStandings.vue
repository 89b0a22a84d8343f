<script setup lang="ts">
import { computed, ref } from 'vue'
import { useSession } from '@/account/session'
import { namesAmong } from '@/people/namesakes'
import PersonName from '@/people/PersonName.vue'
import type { Tournament, User } from '@/protocol'
import { formatPoints } from '@/tournaments/wording'

const ABSENCES = { in: '', no_show: 'Missed a round', left: 'Left', removed: 'Removed' }

const { tournament } = defineProps<{ tournament: Tournament; mayRemove: boolean }>()
defineEmits<{ remove: [user: User] }>()
const session = useSession()
const removing = ref(false)

const hasBegun = computed(() => tournament.round > 0)
const title = computed(() => (hasBegun.value ? 'Standings' : 'Players'))
const nameOf = computed(() => namesAmong(tournament.standings.map(({ user }) => user)))
const rounds = computed(() => Array.from({ length: tournament.round }, (_, index) => index + 1))
const shown = (points: number | null | undefined) => (points == null ? '–' : formatPoints(points))
</script>

<template>
  <section aria-labelledby="standings">
    <div class="flex h-9 items-center justify-between gap-2 px-1">
      <h2 id="standings" class="font-display text-xl font-bold">{{ title }}</h2>
      <button
        v-if="mayRemove && tournament.standings.some(({ user }) => user.id !== session.user?.id)"
        class="button button-quiet -mr-1 min-h-9 px-2 text-accent"
        @click="removing = !removing"
      >
        {{ removing ? 'Done' : 'Remove a player' }}
      </button>
    </div>
    <!-- The points stand before the rounds, which scroll sideways when there are many. -->
    <div
      v-if="tournament.standings.length"
      role="group"
      aria-labelledby="standings"
      tabindex="0"
      class="panel relative overflow-x-auto"
    >
      <table aria-labelledby="standings" class="w-full text-center tabular-nums [&_:is(th,td)]:p-1.5">
        <thead v-if="hasBegun" class="text-xs whitespace-nowrap text-muted [&_th]:font-normal">
          <tr class="border-b border-line">
            <th scope="col"><span aria-hidden="true">#</span><span class="sr-only">Place</span></th>
            <th scope="col" class="text-left">Player</th>
            <th scope="col">Points</th>
            <th v-for="round in rounds" :key="round" scope="col">
              <span aria-hidden="true">R{{ round }}</span
              ><span class="sr-only">Round {{ round }}</span>
            </th>
            <th scope="col" class="whitespace-normal">Tie-break</th>
            <th scope="col">Won</th>
          </tr>
        </thead>
        <tbody class="divide-y divide-line">
          <tr
            v-for="{ place, user, presence, points, tie_break, won, by_round } in tournament.standings"
            :key="user.id"
            :class="{ 'bg-gold/15': user.id === session.user?.id }"
          >
            <td v-if="hasBegun" class="min-w-8 text-muted">{{ place }}</td>
            <th scope="row" class="w-full max-w-0 min-w-28 text-left font-normal">
              <div class="flex min-h-7 flex-wrap items-center justify-between gap-x-2" :class="{ 'px-2': !hasBegun }">
                <PersonName :user="user" :who="nameOf(user)" />
                <span v-if="presence !== 'in'" class="text-xs text-muted">{{ ABSENCES[presence] }}</span>
                <button
                  v-if="mayRemove && removing && presence !== 'removed' && user.id !== session.user?.id"
                  class="button min-h-8 px-2 text-danger"
                  :aria-label="`Remove ${user.name}`"
                  @click="$emit('remove', user)"
                >
                  Remove
                </button>
              </div>
            </th>
            <template v-if="hasBegun">
              <td class="font-bold">{{ formatPoints(points) }}</td>
              <td v-for="round in rounds" :key="round" class="text-sm">{{ shown(by_round[round - 1]) }}</td>
              <td class="text-sm text-muted">{{ formatPoints(tie_break) }}</td>
              <td class="text-sm text-muted">{{ won }}</td>
            </template>
          </tr>
        </tbody>
      </table>
    </div>
    <p v-else class="empty-list">Nobody has joined.</p>
  </section>
</template>
