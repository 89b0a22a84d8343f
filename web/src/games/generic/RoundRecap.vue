<script setup lang="ts">
import { computed, ref } from 'vue'
import ModalDialog from '@/controls/ModalDialog.vue'
import { useTable } from '@/table/context'
import { nameAt } from '@/words/names'
import PlayerName from '@/words/PlayerName.vue'
import { plain } from '@/words/sentence'
import SentenceText from '@/words/SentenceText.vue'
import { lastRound } from './model/lastRound'
import { lastMove, leadingUpTo, moveBefore, recapLines } from './model/recap'
import PieceFace from './pieces/PieceFace.vue'
import { useScene } from './scene'

const MOST_LINES = 3

/** The last round's outcome and the last move, in words, with a way to look at that round's cards. */
const { entries } = useTable()
const { rules, snapshot } = useScene()
const title = rules.look?.recap?.title
const outcome = computed(() => recapLines(rules, entries.value))
const move = computed(() => lastMove(entries.value).filter(({ version }) => version !== outcome.value.at(-1)?.version))
const earlier = computed(() => (rules.look?.recap ? outcome.value : moveBefore(entries.value)))
const isPast = computed(() => outcome.value.length > 0 && move.value.length > 0)
const rows = computed(() => lastRound(rules, snapshot.value))
const looking = ref(false)
</script>

<template>
  <div
    class="recap-lines relative mb-1.5 flex min-h-9 w-0 min-w-full flex-wrap items-center justify-center gap-x-2 text-xs sm:text-sm"
  >
    <div
      role="group"
      aria-label="Last move"
      class="max-w-fit min-w-0 flex-1 text-center leading-[1.125rem] wrap-anywhere"
    >
      <p
        v-for="(lines, at) in [earlier.slice(-MOST_LINES), move.slice(-MOST_LINES)]"
        :key="at"
        class="line-clamp-[var(--lines,3)]"
        :class="{ 'text-gold': !at && outcome.length, spare: !at && !outcome.length, earlier: !at && isPast }"
      >
        <template v-if="!at && isPast">Earlier: </template>
        <template v-for="({ key, sentence }, index) in lines" :key="key">
          <SentenceText :sentence="sentence" />{{
            index === lines.length - 1 || /[.!?]$/.test(plain(sentence)) ? ' ' : ' · '
          }}
        </template>
      </p>
    </div>
    <button v-if="title && rows.length" class="button min-h-8 max-w-28 px-2 text-xs" @click="looking = true">
      <bdi class="truncate">{{ title }}</bdi>
    </button>
    <ModalDialog v-if="looking && title" :title="title" @close="looking = false">
      <p v-for="{ key, sentence } in leadingUpTo(outcome, entries)" :key="key"><SentenceText :sentence="sentence" /></p>
      <div class="felt mt-3 flex flex-wrap justify-center gap-3 rounded-xl p-3 text-center text-sm">
        <div v-for="{ seat, pieces } in rows" :key="seat ?? -1" class="max-w-full" :class="{ 'w-full': seat === null }">
          <div class="flex flex-wrap justify-center gap-1">
            <PieceFace
              v-for="(piece, at) in pieces"
              :key="at"
              :piece="piece"
              :class="piece.shape === 'die' ? 'w-8' : 'w-12'"
            />
          </div>
          <PlayerName v-if="seat !== null" :who="nameAt(snapshot.seats, seat)" cut class="mt-1" />
        </div>
      </div>
      <button class="button mt-4 w-full" @click="looking = false">Close</button>
    </ModalDialog>
  </div>
</template>

<style scoped>
[data-tight] {
  .recap-lines {
    min-height: 1rem;
    margin-bottom: 0.25rem;
  }

  [role='group'] {
    line-height: 1rem;
  }
}

/* What came before the last move is still in the log. */
[data-terse] {
  .spare {
    display: none;
  }

  .earlier {
    --lines: 1;
  }
}
</style>
