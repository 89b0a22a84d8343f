<script setup lang="ts">
import { computed, onBeforeUnmount, ref, toRef, useTemplateRef, watch, watchEffect } from 'vue'
import ModalDialog from '@/app/ModalDialog.vue'
import type { Screen } from '@/games/screen'
import { provideTable } from '@/table/context'
import { stageDirector } from '@/table/director'
import GameLog from '@/table/GameLog.vue'
import InviteLink from '@/table/InviteLink.vue'
import { statusLine } from '@/words/narration'
import { plain } from '@/words/sentence'
import SentenceText from '@/words/SentenceText.vue'
import { type Bookmark, searchFor, type View } from './address'
import ReplayControls from './ReplayControls.vue'
import SecretList from './SecretList.vue'
import { useStepper } from './stepper'
import type { Timeline } from './timeline'
import ViewChoice from './ViewChoice.vue'

/** Every seek draws the log anew, so it holds little more than fits its panel. */
const LOG_PAGE = 30
/** Browsers refuse to rewrite the address as often as a slider moves. */
const ADDRESS_DELAY_MS = 250

const props = defineProps<{ timeline: Timeline; view: View; awaited: View | null; screen: Screen; from: Bookmark }>()
defineEmits<{ choose: [view: View] }>()
const stage = useTemplateRef('stage')
const stepper = useStepper(
  toRef(props, 'timeline'),
  stageDirector(() => stage.value, props.screen),
)
const { table, step, told, seek } = stepper
const { snapshot, settled } = table
provideTable(table)
watch(
  () => props.from,
  (from) => seek(from.step),
  { immediate: true },
)

const room = ref(LOG_PAGE)
const entries = computed(() => props.timeline.entries.slice(Math.max(0, told.value - room.value), told.value))
const status = computed(() => statusLine({ ...settled.value, you: { role: 'observer', seat: null } }, props.screen))
const news = computed(() => props.timeline.entries.slice(props.timeline.steps[step.value - 1]?.told ?? 0, told.value))
const secrets = computed(() => (props.view === 'all' && props.screen.secrets?.(snapshot.value)) || [])

const sharing = ref(false)
const page = location.pathname
const search = computed(() => searchFor({ step: step.value, view: props.view }))
const setAddress = (to: string) => location.pathname === page && history.replaceState(null, '', page + to)
watchEffect((onCleanup) => {
  const timer = setTimeout(setAddress, ADDRESS_DELAY_MS, search.value)
  onCleanup(() => clearTimeout(timer))
})
onBeforeUnmount(() => setAddress(''))

function share() {
  seek(step.value)
  sharing.value = true
}
</script>

<template>
  <main class="grid flex-1 grid-cols-1 gap-3 lg:grid-cols-[minmax(0,1fr)_18rem]">
    <section
      ref="stage"
      aria-label="Table"
      class="felt rim relative isolate flex min-h-[calc(100svh-4.25rem)] flex-col overflow-clip"
      :data-version="settled.version"
    >
      <component :is="screen.table" />
      <ReplayControls :stepper="stepper">
        <ViewChoice
          :view="awaited ?? view"
          :busy="awaited !== null"
          @choose="$emit('choose', $event)"
          @step="seek(step + $event)"
        />
      </ReplayControls>
    </section>
    <div class="flex min-w-0 flex-col gap-3">
      <section aria-label="This step" class="panel px-4 py-2.5">
        <div class="-mr-3 flex items-center justify-between">
          <h2 class="font-display text-lg font-bold">Replay</h2>
          <button class="button button-quiet min-h-8 text-accent" @click="share">Link to this step</button>
        </div>
        <p class="min-h-10 text-sm"><SentenceText :sentence="status" /></p>
        <SecretList :secrets="secrets" />
      </section>
      <GameLog
        class="lg:grow"
        :title="screen.logTitle ?? 'Game log'"
        :entries="entries"
        :has-more="told > room"
        :loading="false"
        @more="room += LOG_PAGE"
      />
    </div>
    <div class="sr-only" aria-live="polite">
      <p v-for="entry in news" :key="entry.key">{{ plain(entry.sentence) }}</p>
    </div>
    <ModalDialog v-if="sharing" :title="`Link to step ${step}`" @close="sharing = false">
      <InviteLink :search="search" label="Link to this step" class="felt mt-3 rounded-xl px-3 pt-3 pb-1" />
      <div class="mt-4 text-right"><button class="button" @click="sharing = false">Done</button></div>
    </ModalDialog>
  </main>
</template>
