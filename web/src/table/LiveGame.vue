<script setup lang="ts">
import { computed, ref, useTemplateRef } from 'vue'
import AppHeader from '@/app/AppHeader.vue'
import { useKinds } from '@/app/kinds'
import { useToasts } from '@/app/toasts'
import type { Screen } from '@/games/screen'
import type { Snapshot } from '@/protocol'
import { statusLine } from '@/words/narration'
import { plain } from '@/words/sentence'
import { provideTable } from './context'
import { stageDirector } from './director'
import GameLog from './GameLog.vue'
import GameMenu from './GameMenu.vue'
import { useLiveTable } from './live'
import ResultDialog from './ResultDialog.vue'
import StatusLine from './StatusLine.vue'
import WaitingRoom from './WaitingRoom.vue'

const { start, screen } = defineProps<{ start: Snapshot; screen: Screen }>()
const kinds = useKinds()
const toasts = useToasts()
const stage = useTemplateRef('stage')
const director = stageDirector(() => stage.value, screen)
const { table, log, news } = useLiveTable(start, screen, director)
const { snapshot, settled, legal } = table
const { entries, hasMore, loading } = log
provideTable(table)

const status = computed(() => statusLine(settled.value, screen))
const resultSeen = ref(false)
</script>

<template>
  <AppHeader :title="kinds.title(snapshot.kind)"><GameMenu :leaving="screen.leaving" /></AppHeader>
  <main v-if="snapshot.status === 'waiting'" class="felt rim grid flex-1 grid-cols-1 place-items-center p-3">
    <WaitingRoom />
  </main>
  <main v-else class="grid flex-1 grid-cols-1 gap-3 lg:grid-cols-[minmax(0,1fr)_18rem]">
    <section
      ref="stage"
      aria-label="Table"
      class="felt rim relative isolate flex min-h-[calc(100svh-4.25rem)] flex-col overflow-clip"
      :data-version="settled.version"
    >
      <StatusLine :sentence="status" :calling="legal.length > 0">
        <button v-if="settled.result && resultSeen" class="shrink-0 underline" @click="resultSeen = false">
          Result
        </button>
      </StatusLine>
      <component :is="screen.table" />
    </section>
    <GameLog
      :title="screen.logTitle ?? 'Game log'"
      :entries="entries"
      :has-more="hasMore"
      :loading="loading"
      @more="toasts.attempt(log.extend)"
    />
  </main>
  <div class="sr-only" aria-live="polite">
    <p v-for="entry in news" :key="entry.key">{{ plain(entry.sentence) }}</p>
  </div>
  <ResultDialog
    v-if="settled.result && !resultSeen"
    :result="settled.result"
    :snapshot="settled"
    :screen="screen"
    @close="resultSeen = true"
  />
</template>
