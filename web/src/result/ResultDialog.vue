<script setup lang="ts">
import { RouterLink } from 'vue-router'
import ModalDialog from '@/controls/ModalDialog.vue'
import CheckButton from '@/fairness/CheckButton.vue'
import { lazyComponent } from '@/feedback/lazyComponent'
import type { Result, Snapshot } from '@/protocol'
import type { Screen } from '@/games/screen'
import { explain } from '@/words/narration'
import { counts, verdict } from '@/words/outcome'
import SentenceText from '@/words/SentenceText.vue'
import type { RematchState } from './rematch'
import RematchButtons from './RematchButtons.vue'
import ResultChart from './ResultChart.vue'
import ResultSeats from './ResultSeats.vue'

const TournamentButtons = lazyComponent('The way back to the tournament', () => import('./TournamentButtons.vue'))

defineProps<{ result: Result; snapshot: Snapshot; screen: Screen; rematch: RematchState; reviewable: boolean }>()
defineEmits<{ close: []; replay: []; review: [] }>()
</script>

<template>
  <ModalDialog class="text-center" @close="$emit('close')">
    <template #picture>
      <!-- The focus starts here, so that a space bar meant for one more move presses no button. -->
      <div
        class="felt -mx-6 -mt-6 mb-3 grid h-16 place-items-center outline-none low:mb-2 low:h-10"
        tabindex="-1"
        autofocus
      >
        <svg viewBox="0 0 96 72" class="h-12 fill-gold drop-shadow-md low:h-7" aria-hidden="true">
          <template v-if="result.winners.length">
            <path d="M16 54 8 22l23 15L48 10l17 27 23-15-8 32zM16 58h64v7H16z" />
            <circle
              v-for="[x, y] in [
                [8, 18],
                [48, 7],
                [88, 18],
              ]"
              :key="x"
              :cx="x"
              :cy="y"
              r="5"
            />
            <path d="m48 33 6 8-6 8-6-8z" fill="#962b35" />
          </template>
          <path v-else-if="counts(result, snapshot.seats)" d="M26 6h5v60h-5zM34 9h40L63 23l11 14H34z" />
          <path v-else d="M28 6h40v5h-4c0 14-11 19-11 25s11 11 11 25h4v5H28v-5h4c0-14 11-19 11-25S32 25 32 11h-4z" />
        </svg>
      </div>
    </template>
    <template #title><SentenceText :sentence="verdict(result, snapshot.seats, snapshot.you.seat)" /></template>
    <p class="text-muted"><SentenceText :sentence="explain(result, snapshot, screen)" /></p>
    <ResultSeats :result="result" :end="snapshot" :screen="screen" />
    <slot><ResultChart :end="snapshot" :screen="screen" /></slot>
    <div class="dialog-foot mt-1 border-t-0 pt-2 pb-6 short:static">
      <div class="grid grid-cols-[auto_auto_auto] gap-2 whitespace-nowrap">
        <slot name="onward" />
        <TournamentButtons
          v-if="snapshot.tournament"
          :id="snapshot.tournament"
          :was-called-off="result.reason === 'aborted'"
        />
        <RematchButtons v-else :rematch="rematch" :played="snapshot.you.seat !== null" />
        <button class="button px-2" @click="$emit('close')">See the table</button>
        <button class="button px-2" @click="$emit('replay')">Replay</button>
        <RouterLink to="/lobby" class="button px-2" aria-label="Back to the lobby">Lobby</RouterLink>
      </div>
      <CheckButton :game-id="snapshot.id">
        <button v-if="reviewable" class="px-2 text-sm font-semibold text-accent underline" @click="$emit('review')">
          Review my play
        </button>
      </CheckButton>
    </div>
  </ModalDialog>
</template>
