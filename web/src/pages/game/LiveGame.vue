<script setup lang="ts">
import { computed, useTemplateRef, watch } from 'vue'
import { useHeight } from '@/controls/height'
import { provideShortcuts } from '@/table/keys'
import { useTaps } from '@/controls/taps'
import { lazyComponent } from '@/feedback/lazyComponent'
import { useToasts } from '@/feedback/toasts'
import { hasOwnScreen } from '@/games/catalogue'
import { hasBetterBot } from '@/kinds/botLevels'
import { useKinds } from '@/kinds/kinds'
import AppHeader from '@/layout/AppHeader.vue'
import LookBackButton from '@/lookback/LookBackButton.vue'
import PastTable from '@/lookback/PastTable.vue'
import type { Snapshot } from '@/protocol'
import { hasStarted } from '@/protocol/status'
import { useEnding } from '@/result/ending'
import ResultDialog from '@/result/ResultDialog.vue'
import MissedMoves from '@/slow/MissedMoves.vue'
import NextGame from '@/slow/NextGame.vue'
import MuteButton from '@/sound/MuteButton.vue'
import { createAnimator } from '@/stage/animator'
import GameLog from '@/stage/GameLog.vue'
import ScreenReaderLog from '@/stage/ScreenReaderLog.vue'
import { provideTable } from '@/table/context'
import type { Screen } from '@/games/screen'
import { useTalk } from '@/talk/talk'
import TalkButton from '@/talk/TalkButton.vue'
import TalkPanel from '@/talk/TalkPanel.vue'
import TalkPreview from '@/talk/TalkPreview.vue'
import TalkStrip from '@/talk/TalkStrip.vue'
import HintButton from '@/teaching/HintButton.vue'
import { moveInWords, teacherOf } from '@/teaching/wording'
import WaitingRoom from '@/waiting/WaitingRoom.vue'
import { statusLine } from '@/words/narration'
import { say } from '@/words/sentence'
import ClockBar from './ClockBar.vue'
import GameMenu from './GameMenu.vue'
import { useLiveTable } from './liveTable'
import RefundNotice from './RefundNotice.vue'
import StatusLine from './StatusLine.vue'
import TableStakes from './TableStakes.vue'

const importReplay = () => import('@/replay/GameReplay.vue')
const GameReplay = lazyComponent('The replay', importReplay)
const TournamentRoom = lazyComponent('The waiting room', () => import('@/waiting/TournamentRoom.vue'))

const { start, screen } = defineProps<{ start: Snapshot; screen: Screen }>()
const talk = useTalk()
const kinds = useKinds()
const toasts = useToasts()
const taps = useTaps()
const stage = useTemplateRef('stage')
const talkPanel = useTemplateRef('talkPanel')
const animator = createAnimator(() => stage.value, screen)
const { table, log, logTrouble, news, lookBack, catchUp, hints } = useLiveTable(start, screen, animator)
const { snapshot, settled, legal } = table
const { entries, hasMore, loading } = log
provideTable(table)
const { past } = lookBack
const { missed } = catchUp
provideShortcuts(() => !past.value)
// The table takes the place of a button in the lobby, in the waiting room or in a look back.
watch([stage, () => past.value === null], taps.shield)

/** While the deal is acted out, the last whole update still has a free seat. */
const starting = computed(() => !hasStarted(settled.value) && snapshot.value.status === 'playing')
const status = computed(() =>
  starting.value ? say`The game is starting…` : statusLine(settled.value, screen, snapshot.value),
)
const { hint } = hints
const advice = computed(
  () => hint.value && say`${teacherOf(start.kind)} suggests: ${moveInWords(hint.value, settled.value, screen)}`,
)
const { replayFrom, resultSeen, rematch, replay, replayAt, review } = useEnding(settled, screen)
const waiting = computed(() => !replayFrom.value && !hasStarted(snapshot.value))
const talkLeads = computed(() => talk.offered && Boolean(screen.talk?.leads) && !waiting.value && !replayFrom.value)
/** A slow game's bar also leads on to the next game, so it stays after the end. */
const hasClocks = computed(() => (start.move_seconds ? !waiting.value : snapshot.value.clocks.length > 0))
const hasStakes = computed(() => (start.rated || start.tournament) && !waiting.value)
const missedHeight = useHeight(useTemplateRef('missedBox'))

/** The shield keeps the second tap of a double tap from hiding a hint that came at once. */
function toggleHint() {
  taps.shield()
  if (hint.value) hints.drop()
  else void hints.ask()
}

function dismissMissed() {
  catchUp.dismiss()
  taps.shield()
}

// Only a reload mends a failed import, so the script is fetched while the server is known to be up.
watch(
  () => settled.value.result,
  (result) => result && importReplay().catch(() => {}),
  { immediate: true },
)
</script>

<template>
  <AppHeader :title="screen.about?.title ?? kinds.title(snapshot.kind)">
    <template v-if="talk.offered" #notice><TalkPreview /></template>
    <GameMenu :screen="screen" />
    <template v-if="settled.result">
      <button v-if="!replayFrom" class="button button-quiet" @click="replay">Replay</button>
      <button v-else-if="screen.endsInReplay" class="button button-quiet" @click="resultSeen = false">Result</button>
      <button v-else class="button button-quiet" @click="replayFrom = null">Close replay</button>
    </template>
    <MuteButton v-else />
    <TalkButton v-if="talk.offered" @click="talkPanel?.open()" />
  </AppHeader>
  <TableStakes v-if="hasStakes" :rated="start.rated" :tournament="start.tournament" />
  <ClockBar v-if="hasClocks && !replayFrom" />
  <RefundNotice />
  <div
    class="room relative flex flex-1 flex-col"
    :class="{
      talks: talk.offered,
      leads: talkLeads,
      waiting,
      replay: replayFrom,
      clocks: hasClocks,
      stakes: hasStakes,
    }"
    :style="{ '--missed-height': `${missedHeight}px` }"
  >
    <!-- On a phone the felt makes room for this, and in a wide window it lies over the log. -->
    <div ref="missedBox" class="top-0 right-0 z-10 lg:absolute lg:w-72">
      <MissedMoves
        v-if="missed && !past && !waiting && !settled.result"
        :missed="missed"
        class="mb-1.5 max-h-28 lg:max-h-64 lg:shadow-lg"
        @step="lookBack.beginAt(missed.since)"
      >
        <button class="button button-quiet min-h-9 px-2.5" aria-label="Dismiss" @click="dismissMissed">✕</button>
      </MissedMoves>
    </div>
    <GameReplay
      v-if="replayFrom"
      :game-id="start.id"
      :screen="screen"
      :from="replayFrom"
      :own-seat="settled.you.seat"
    />
    <main
      v-else-if="waiting"
      class="felt rim grid flex-1 grid-cols-1 place-items-center p-3"
      :class="{ 'lg:mr-75': talk.offered }"
    >
      <TournamentRoom v-if="start.tournament" :id="start.tournament" />
      <WaitingRoom v-else />
    </main>
    <main v-else class="grid flex-1 grid-cols-1 gap-3 lg:grid-cols-[minmax(0,1fr)_18rem]">
      <PastTable
        v-if="past"
        v-bind="past"
        :screen="screen"
        :now="status"
        :your-turn="legal.length > 0"
        @close="lookBack.end"
      />
      <!-- The live table plays on unseen during a look back, and so keeps a half-made move. -->
      <section
        ref="stage"
        aria-label="Table"
        class="felt rim relative isolate col-start-1 row-start-1 flex min-h-(--felt-height) flex-col inert:invisible inert:opacity-0"
        :class="hasOwnScreen(start.kind) ? 'overflow-clip' : 'h-(--felt-height) overflow-x-clip overflow-y-auto'"
        :inert="past !== null"
        :data-version="settled.version"
      >
        <StatusLine :sentence="advice ?? status" :your-turn="legal.length > 0" :advises="advice !== null">
          <template v-if="lookBack.possible.value" #corner>
            <LookBackButton class="-mx-3" :busy="lookBack.loading.value" @press="lookBack.begin" />
          </template>
          <button v-if="settled.result && resultSeen" class="shrink-0 underline" @click="resultSeen = false">
            Result
          </button>
          <template v-if="hints.offered.value" #end>
            <HintButton
              class="-mx-3 sm:-mr-1"
              :busy="hints.loading.value"
              :shown="hint !== null"
              :waiting="!legal.length"
              @press="toggleHint"
            />
          </template>
        </StatusLine>
        <component :is="screen.table" />
      </section>
      <TalkStrip v-if="talkLeads" class="-mt-1" @write="talkPanel?.open(true)" />
      <GameLog
        v-show="!past"
        :screen="screen"
        :entries="entries"
        :has-more="hasMore"
        :loading="loading"
        :delayed="logTrouble !== null"
        @more="toasts.attempt(log.extend)"
      />
    </main>
    <!-- One panel serves the waiting room, the table and the replay, so a change between them keeps the focus in it. -->
    <div
      v-if="talk.offered"
      class="right-0 lg:absolute lg:h-(--talk-height) lg:w-72"
      :class="waiting ? 'top-0' : 'bottom-0'"
    >
      <TalkPanel ref="talkPanel" :phrases="screen.talk?.phrases">
        <StatusLine
          v-if="!waiting"
          :sentence="status"
          :your-turn="legal.length > 0"
          class="felt shrink-0"
          aria-hidden="true"
        />
      </TalkPanel>
    </div>
  </div>
  <ScreenReaderLog :entries="news" />
  <ResultDialog
    v-if="settled.result && !resultSeen && !talk.typing"
    :result="settled.result"
    :rematch="rematch"
    :snapshot="settled"
    :screen="screen"
    :reviewable="settled.you.seat !== null && hasBetterBot(kinds.find(start.kind))"
    @close="resultSeen = true"
    @review="review"
    @replay="replay"
  >
    <MissedMoves v-if="missed" :missed="missed" class="mt-3 max-h-36" @step="replayAt(missed.since)" />
    <template #onward><NextGame :after="start.id" class="col-span-full" /></template>
  </ResultDialog>
</template>

<style scoped>
/* The felt gets the window's height, less the header and the page's padding, the clocks, and talk's strip. */
.room {
  --around: 4.25rem;
  --felt-height: calc(100svh - var(--around) - var(--clocks, 0rem) - var(--strip, 0rem) - var(--missed, 0rem));
  --talk-height: max(15rem, var(--felt-height) * 0.47);
}

.talks {
  --talk-room: calc(var(--talk-height) + 0.75rem);
}

.leads {
  --talk-height: max(15rem, var(--felt-height) - 11rem);
}

.replay {
  --talk-height: max(15rem, var(--felt-height) * 0.35);
}

.waiting {
  --talk-height: var(--felt-height);
}

@media (width < 40rem) {
  .stakes {
    --around: 5.5rem;
  }
}

@media (width < 64rem) {
  .room {
    --missed: var(--missed-height);
  }

  .clocks {
    --clocks: 2.5rem;
  }

  .leads {
    --strip: 8rem;
  }
}

@media (width >= 40rem) and (height < 32rem) {
  .room {
    --around: 2.75rem;
    --strip: 0rem;
    --missed: 0rem;
  }
}
</style>
