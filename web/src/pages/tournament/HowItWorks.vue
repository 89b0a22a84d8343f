<script setup lang="ts">
import { computed } from 'vue'
import { keepInSight } from '@/controls/sight'
import type { Tournament } from '@/protocol'
import { formatSpan } from '@/words/deadlines'

const { tournament } = defineProps<{ tournament: Tournament }>()
const unplayed = computed(() => (tournament.cooperative ? '0.5 points' : '1 point'))
</script>

<template>
  <details class="panel text-sm" @toggle="keepInSight">
    <summary class="rounded-2xl px-3 py-2.5 font-semibold">How points work</summary>
    <ul class="list-disc space-y-1.5 pr-3 pb-3 pl-7">
      <li v-if="tournament.cooperative">
        Your table plays against the other tables of its round. You get up to 1 point: the share of them that you
        outscore, with a tie as half.
      </li>
      <li v-else-if="tournament.seats === 2">A win is 1 point, a draw 0.5 and a loss 0.</li>
      <li v-else>
        A game gives up to 1 point: the share of your rivals whom you beat, with a tie as half. Four players who each
        play for themselves get 1, 0.67, 0.33 and 0.
      </li>
      <li>
        {{
          tournament.system === 'swiss'
            ? 'Each round brings together players with about the same points.'
            : 'Everybody meets everybody.'
        }}
        <template v-if="tournament.seats > 2">
          If the players do not fill the tables, those are smaller, or bots take the free seats.
        </template>
        <template v-else>
          Whoever is left over sits out, and gets {{ tournament.system === 'swiss' ? unplayed : 'nothing for it' }}.
        </template>
      </li>
      <li v-if="tournament.options.rated === true && tournament.seats > 2">A table that needs a bot is not rated.</li>
      <li>
        You have {{ formatSpan(tournament.wait_seconds) }} to sit down. If you miss that, you score 0, and get no
        further table until you join again.
      </li>
      <li>If nobody else comes, you get {{ unplayed }} without a game: a walkover.</li>
      <li>Between equal points, the tie-break decides: the points of the rivals whom you played. Then wins do.</li>
    </ul>
  </details>
</template>
