<script setup lang="ts">
import { type ComponentPublicInstance, computed, toRef, useTemplateRef, watch } from 'vue'
import type { View } from '@/history/recording'
import { stepAt, type Timeline } from '@/history/timeline'
import { hasBetterBot } from '@/kinds/botLevels'
import { useKinds } from '@/kinds/kinds'
import { createAnimator } from '@/stage/animator'
import ScreenReaderLog from '@/stage/ScreenReaderLog.vue'
import { provideTable } from '@/table/context'
import type { Screen } from '@/games/screen'
import type { Decision, ReviewState } from '@/teaching/review'
import ReviewLine from '@/teaching/ReviewLine.vue'
import ReviewPanel from '@/teaching/ReviewPanel.vue'
import { statusLine } from '@/words/narration'
import SentenceText from '@/words/SentenceText.vue'
import type { Bookmark } from './bookmark'
import ReplayControls from './ReplayControls.vue'
import SecretList from './SecretList.vue'
import StepLink from './StepLink.vue'
import StepLog from './StepLog.vue'
import { useStepper } from './stepper'
import ViewChoice from './ViewChoice.vue'

const props = defineProps<{
  timeline: Timeline
  view: View
  awaited: View | null
  screen: Screen
  from: Bookmark
  review: ReviewState
  ownSeat: number | null
}>()
/** The seat whose review is open. */
const reviewed = defineModel<number | null>('reviewed', { required: true })
const emit = defineEmits<{ choose: [view: View] }>()
const kinds = useKinds()
const stage = useTemplateRef('stage')
const stepper = useStepper(
  toRef(props, 'timeline'),
  createAnimator(() => stage.value, props.screen),
)
const { table, step, news, seek } = stepper
const { snapshot, settled } = table
const decision = computed(() => props.review.decisions.value.find((each) => each.step === step.value))
const advice = computed(
  () => (props.view === reviewed.value && !table.animating.value && decision.value?.move.instead) || null,
)
provideTable({ ...table, advice })
watch(
  () => props.from,
  ({ step, version }) => seek(version === undefined ? step : stepAt(props.timeline, version)),
  { immediate: true },
)

function showDecision(wanted: Decision) {
  if (props.view !== reviewed.value) emit('choose', reviewed.value!)
  seek(wanted.step)
  stage.value?.scrollIntoView({ block: stage.value.getBoundingClientRect().top < 0 ? 'start' : 'nearest' })
}

// On a phone, the review lies below the table.
watch(useTemplateRef<ComponentPublicInstance>('panel'), (panel) => panel?.$el.scrollIntoView({ block: 'nearest' }))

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
      <ReviewLine v-if="reviewed !== null" :review="review" :step="step" :decision="decision" @go="showDecision" />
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
      <ReviewPanel
        v-if="reviewed !== null"
        ref="panel"
        v-model="reviewed"
        :review="review"
        :step="step"
        class="lg:order-last lg:grow"
        @go="showDecision"
      />
      <section
        aria-label="This step"
        class="panel overflow-y-auto px-4 py-2.5 lg:max-h-[max(7rem,var(--felt-height)-var(--talk-room,0rem)-7.75rem)]"
        :class="{ 'lg:py-1': reviewed !== null }"
        tabindex="0"
      >
        <div class="-mr-3 flex items-center justify-between">
          <h2 class="font-display text-lg font-bold">Replay</h2>
          <StepLink :step="step" :view="view" :review="reviewed ?? undefined" @share="seek(step)" />
        </div>
        <template v-if="reviewed === null">
          <div class="flex items-start justify-between gap-2">
            <p class="min-h-10 min-w-0 text-sm"><SentenceText :sentence="status" /></p>
            <button
              v-if="hasBetterBot(kinds.find(settled.kind))"
              class="button min-h-9 px-3"
              @click="reviewed = view === 'all' ? (ownSeat ?? 0) : view"
            >
              Review
            </button>
          </div>
          <SecretList :secrets="secrets" />
        </template>
      </section>
      <StepLog v-if="reviewed === null" :screen="screen" class="lg:grow" />
    </div>
    <ScreenReaderLog :entries="news" />
  </main>
</template>
