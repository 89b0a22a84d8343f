<script setup lang="ts">
import { computed, toRef, useTemplateRef, watch } from 'vue'
import type { View } from '@/history/recording'
import type { Timeline } from '@/history/timeline'
import { createAnimator } from '@/stage/animator'
import ScreenReaderLog from '@/stage/ScreenReaderLog.vue'
import { provideTable } from '@/table/context'
import type { Screen } from '@/games/screen'
import { statusLine } from '@/words/narration'
import SentenceText from '@/words/SentenceText.vue'
import type { Bookmark } from './bookmark'
import ReplayControls from './ReplayControls.vue'
import SecretList from './SecretList.vue'
import StepLink from './StepLink.vue'
import StepLog from './StepLog.vue'
import { useStepper } from './stepper'
import ViewChoice from './ViewChoice.vue'

const props = defineProps<{ timeline: Timeline; view: View; awaited: View | null; screen: Screen; from: Bookmark }>()
defineEmits<{ choose: [view: View] }>()
const stage = useTemplateRef('stage')
const stepper = useStepper(
  toRef(props, 'timeline'),
  createAnimator(() => stage.value, props.screen),
)
const { table, step, news, seek } = stepper
const { snapshot, settled } = table
provideTable(table)
const stepOf = (version: number) => props.timeline.steps.findLastIndex(({ snapshot }) => snapshot.version <= version)
watch(
  () => props.from,
  ({ step, version }) => seek(version === undefined ? step : stepOf(version)),
  { immediate: true },
)

const status = computed(() => statusLine({ ...settled.value, you: { role: 'observer', seat: null } }, props.screen))
const secrets = computed(() => (props.view === 'all' && props.screen.secrets?.(snapshot.value)) || [])
</script>

<template>
  <main class="grid flex-1 grid-cols-1 gap-3 lg:grid-cols-[minmax(0,1fr)_18rem]">
    <section
      ref="stage"
      aria-label="Table"
      class="felt rim relative isolate flex min-h-(--felt-height) flex-col overflow-clip"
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
      <section
        aria-label="This step"
        class="panel overflow-y-auto px-4 py-2.5 lg:max-h-[max(7rem,var(--felt-height)-var(--talk-room,0rem)-7.75rem)]"
        tabindex="0"
      >
        <div class="-mr-3 flex items-center justify-between">
          <h2 class="font-display text-lg font-bold">Replay</h2>
          <StepLink :step="step" :view="view" @share="seek(step)" />
        </div>
        <p class="min-h-10 text-sm"><SentenceText :sentence="status" /></p>
        <SecretList :secrets="secrets" />
      </section>
      <StepLog :screen="screen" class="lg:grow" />
    </div>
    <ScreenReaderLog :entries="news" />
  </main>
</template>
