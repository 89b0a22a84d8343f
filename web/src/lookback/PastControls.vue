<script setup lang="ts">
import { computed, onMounted, useTemplateRef } from 'vue'
import { useKey } from '@/table/keys'
import StepButton from '@/replay/StepButton.vue'
import type { Stepper } from '@/replay/stepper'
import { counted, type Sentence } from '@/words/sentence'
import SentenceText from '@/words/SentenceText.vue'

/** `now` is the status line of the present, and `yourTurn` says that the viewer must move there. */
const { stepper } = defineProps<{ stepper: Stepper; now: Sentence; yourTurn: boolean }>()
const emit = defineEmits<{ close: [] }>()
const { step, last, seek } = stepper
const lastAtFirst = last.value
const ago = computed(() => `${counted(last.value - step.value, 'move')} ago`)

/** The last step is the present. */
const go = (to: number) => (to < last.value ? seek(to) : emit('close'))
useKey('Home', () => go(0))
for (const key of ['Escape', 'End']) useKey(key, () => emit('close'))

const bar = useTemplateRef('bar')
onMounted(() => bar.value?.focus({ preventScroll: true }))
</script>

<template>
  <div
    ref="bar"
    role="group"
    aria-label="Look back"
    tabindex="-1"
    class="sticky top-0 z-40 flex min-h-11 flex-wrap items-center gap-x-3 bg-felt-edge px-1 outline-none md:flex-nowrap"
    :class="{ 'max-lg:top-10': stepper.table.settled.value.clocks.length }"
  >
    <div class="flex h-11 flex-1 items-center md:w-56 md:flex-none">
      <StepButton label="Earlier" icon="back" shortcut="ArrowLeft" :stuck="step === 0" @press="go(step - 1)" />
      <StepButton label="Later" icon="on" shortcut="ArrowRight" @press="go(step + 1)" />
      <input
        type="range"
        aria-label="Move"
        :max="last - 1"
        :value="step"
        :aria-valuetext="ago"
        class="ml-1 h-9 w-0 grow cursor-pointer accent-gold"
        @input="go(($event.target as HTMLInputElement).valueAsNumber)"
        @keydown.esc.prevent="emit('close')"
        @keydown.end.prevent="emit('close')"
        @keydown.right.exact.prevent="go(step + 1)"
      />
    </div>
    <div class="min-w-0 grow text-center text-xs max-md:order-last max-md:basis-full max-md:pb-1 md:text-sm">
      <p>
        <b>Looking back: {{ ago }}</b>
        <span v-if="last > lastAtFirst">{{ ` · ${counted(last - lastAtFirst, 'new move')}` }}</span>
      </p>
      <p role="status" class="truncate" :class="{ 'font-semibold text-gold': yourTurn }">
        Now · <SentenceText :sentence="now" />
      </p>
    </div>
    <button
      class="button mr-1 min-h-8 rounded-full px-3"
      :class="{ 'button-gold': yourTurn }"
      aria-keyshortcuts="Escape End"
      @click="emit('close')"
    >
      Back to now
      <kbd aria-hidden="true" class="rounded border border-current/40 px-1 font-sans text-xs max-md:hidden">Esc</kbd>
    </button>
  </div>
</template>
