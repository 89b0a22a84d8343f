<script setup lang="ts">
import StepButton from './StepButton.vue'
import type { Stepper } from './stepper'

const FASTEST = 8

const { stepper } = defineProps<{ stepper: Stepper }>()
const { step, last, running, seek, toggle } = stepper
const { speed } = stepper.table
</script>

<template>
  <div
    role="group"
    aria-label="Replay"
    class="sticky bottom-0 z-30 mt-auto flex min-h-11 flex-wrap items-center gap-x-3 bg-felt-edge px-2 max-md:pb-1.5 md:flex-nowrap md:px-4"
  >
    <div class="flex min-w-0 grow basis-full items-center gap-2 md:order-2 md:basis-0">
      <input
        type="range"
        aria-label="Step"
        :max="last"
        :value="step"
        :aria-valuetext="`Step ${step} of ${last}`"
        class="h-9 w-0 grow cursor-pointer accent-gold"
        @input="seek(($event.target as HTMLInputElement).valueAsNumber)"
        @keydown.space.prevent="toggle"
      />
      <span
        class="shrink-0 text-right text-sm tabular-nums"
        :style="{ minWidth: `${String(last).length * 2 + 2}ch` }"
        aria-hidden="true"
      >
        {{ step }} / {{ last }}
      </span>
      <button
        class="button button-quiet min-h-9 w-9 rounded-full bg-black/25 px-0"
        :aria-label="`Speed: ${speed}x`"
        @click="speed = speed < FASTEST ? speed * 2 : 1"
      >
        {{ speed }}x
      </button>
    </div>
    <div class="flex md:order-1">
      <StepButton label="First step" icon="first" shortcut="Home" :stuck="step === 0" @press="seek(0)" />
      <StepButton label="Previous step" icon="back" shortcut="ArrowLeft" :stuck="step === 0" @press="seek(step - 1)" />
      <StepButton
        :label="running ? 'Pause' : 'Play'"
        :icon="running ? 'pause' : 'play'"
        shortcut="Space"
        @press="toggle"
      />
      <StepButton label="Next step" icon="on" shortcut="ArrowRight" :stuck="step === last" @press="seek(step + 1)" />
      <StepButton label="Last step" icon="last" shortcut="End" :stuck="step === last" @press="seek(last)" />
    </div>
    <div class="flex min-w-0 flex-1 items-center justify-end gap-2 md:order-3 md:flex-none"><slot /></div>
  </div>
</template>
