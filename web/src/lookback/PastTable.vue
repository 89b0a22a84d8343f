<script setup lang="ts">
import { toRef } from 'vue'
import { provideShortcuts } from '@/table/keys'
import type { Timeline } from '@/history/timeline'
import StepLog from '@/replay/StepLog.vue'
import { useStepper } from '@/replay/stepper'
import ScreenReaderLog from '@/stage/ScreenReaderLog.vue'
import { provideTable } from '@/table/context'
import type { Screen } from '@/games/screen'
import type { Sentence } from '@/words/sentence'
import PastControls from './PastControls.vue'

const props = defineProps<{ timeline: Timeline; from: number; screen: Screen; now: Sentence; yourTurn: boolean }>()
defineEmits<{ close: [] }>()
const stepper = useStepper(toRef(props, 'timeline'), { animated: () => false, perform: async () => {} })
const { table, news, seek } = stepper
provideTable({ ...table, unfinished: true })
provideShortcuts(() => true)
seek(props.from)
</script>

<template>
  <section
    aria-label="Earlier in the game"
    class="past felt rim relative isolate col-start-1 row-start-1 flex flex-col overflow-clip"
    :data-version="table.settled.value.version"
  >
    <PastControls :stepper="stepper" :now="now" :your-turn="yourTurn" @close="$emit('close')" />
    <component :is="screen.table" />
    <ScreenReaderLog :entries="news" />
  </section>
  <StepLog :screen="screen" />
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
