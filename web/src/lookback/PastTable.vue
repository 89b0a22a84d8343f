<script setup lang="ts">
import { computed, ref, toRef } from 'vue'
import type { Screen } from '@/games/screen'
import { useStepper } from '@/replay/stepper'
import type { Timeline } from '@/replay/timeline'
import { provideTable } from '@/table/context'
import GameLog from '@/table/GameLog.vue'
import { provideKeys } from '@/table/keys'
import { plain, type Sentence } from '@/words/sentence'
import PastControls from './PastControls.vue'

const LOG_PAGE = 30

const props = defineProps<{ timeline: Timeline; from: number; screen: Screen; now: Sentence; calling: boolean }>()
defineEmits<{ close: [] }>()
const stepper = useStepper(toRef(props, 'timeline'), { animated: () => false, perform: async () => {} })
const { table, step, told, seek } = stepper
provideTable({ ...table, unfinished: true })
provideKeys(() => true)
seek(props.from)

const room = ref(LOG_PAGE)
const news = computed(() => table.entries.value.slice(props.timeline.steps[step.value - 1]?.told ?? 0))
</script>

<template>
  <section
    aria-label="Earlier in the game"
    class="past felt rim relative isolate col-start-1 row-start-1 flex flex-col overflow-clip"
    :data-version="table.settled.value.version"
  >
    <PastControls :stepper="stepper" :now="now" :calling="calling" @close="$emit('close')" />
    <component :is="screen.table" />
    <div class="sr-only" aria-live="polite">
      <p v-for="entry in news" :key="entry.key">{{ plain(entry.sentence) }}</p>
    </div>
  </section>
  <GameLog
    :title="`${screen.logTitle ?? 'Game log'} until then`"
    :entries="table.entries.value.slice(-room)"
    :has-more="told > room"
    :loading="false"
    @more="room += LOG_PAGE"
  />
</template>

<style scoped>
/* The felt turns grey, and not the whole picture: the colours of cards and gems still have to be read. */
.past {
  --color-felt: #4b5163;
  --color-felt-edge: #282c38;

  @media (prefers-color-scheme: dark) {
    --color-felt: #3a3f4e;
    --color-felt-edge: #1d2029;
  }
}
</style>
