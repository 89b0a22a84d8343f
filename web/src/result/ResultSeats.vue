<script setup lang="ts">
import { computed } from 'vue'
import type { Screen } from '@/games/screen'
import type { Result, Snapshot } from '@/protocol'
import { hasNoSay } from '@/protocol/status'
import SeatAvatar from '@/table/SeatAvatar.vue'
import { nameAt } from '@/words/names'
import { outcomesOf, ranked } from '@/words/outcome'
import PlayerName from '@/words/PlayerName.vue'
import { counted } from '@/words/sentence'
import { figure } from '@/words/text'

/** More seats than this stand in two columns, so that the dialog's buttons stay on a phone's screen. */
const MOST_ROWS = 5

const { result, end, screen } = defineProps<{ result: Result; end: Snapshot; screen: Screen }>()
const isCrowd = computed(() => end.seats.length > MOST_ROWS)
const inUnits = (score: number) =>
  screen.scoreUnit === null ? figure(score) : counted(score, screen.scoreUnit ?? 'point')

const rows = computed(() =>
  ranked(result, end.seats).map((seat) => ({
    seat,
    won: outcomesOf(result, end.seats)[seat.seat] === 'won',
    out: hasNoSay(seat) && ((seat.out && screen.out) || 'out').replace(/^./, (initial) => initial.toUpperCase()),
    role: screen.role?.(end, seat.seat),
    score: result.scores && inUnits(result.scores[seat.seat] ?? 0),
  })),
)
</script>

<template>
  <ul
    class="mt-3 border-y border-line text-left"
    :class="isCrowd ? 'columns-2 gap-4 py-1 text-sm leading-tight' : 'divide-y divide-line'"
  >
    <li
      v-for="{ seat, won, out, role, score } in rows"
      :key="seat.seat"
      class="flex break-inside-avoid items-center"
      :class="[isCrowd ? 'flex-wrap gap-x-1.5' : 'gap-2 sm:gap-3', end.seats.length > 2 ? 'py-0.5' : 'py-2']"
    >
      <SeatAvatar v-if="!isCrowd" :seat="seat" :style="screen.seatColours?.(seat.seat)" />
      <PlayerName :who="nameAt(end.seats, seat.seat)" cut :class="{ 'basis-full': isCrowd }" />
      <span
        v-if="won"
        class="shrink-0 rounded-full bg-gold text-xs font-semibold text-coal"
        :class="isCrowd ? 'px-1.5 leading-4' : 'px-2 leading-5'"
      >
        Winner
      </span>
      <bdi
        v-else-if="out"
        class="max-w-20 shrink-0 truncate rounded-full border border-muted text-xs text-muted"
        :class="isCrowd ? 'px-1.5 leading-3.5' : 'px-2 leading-5'"
      >
        {{ out }}
      </bdi>
      <bdi v-if="role" class="max-w-32 shrink-0 truncate text-muted" :class="isCrowd ? 'text-xs' : 'ml-auto'">
        {{ role }}
      </bdi>
      <span
        v-if="score"
        class="shrink-0 tabular-nums"
        :class="{ 'text-muted': seat.resigned, 'text-xs': isCrowd, 'ml-auto': !isCrowd && !role }"
      >
        {{ score }}
      </span>
    </li>
  </ul>
</template>
