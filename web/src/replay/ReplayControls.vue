<script setup lang="ts">
import { computed } from 'vue'
import { useKey } from '@/table/keys'
import type { Stepper } from './stepper'

const FASTEST = 8

const { stepper } = defineProps<{ stepper: Stepper }>()
const { step, last, running, seek, toggle } = stepper
const { speed } = stepper.table

const start = { label: 'First step', key: 'Home', icon: 'M5 5h2v14H5zM19 5v14L8 12z', to: () => 0 }
const back = { label: 'Previous step', key: 'ArrowLeft', icon: 'm15 5 2 2-5 5 5 5-2 2-7-7z', to: () => step.value - 1 }
const on = { label: 'Next step', key: 'ArrowRight', icon: 'M9 5 7 7l5 5-5 5 2 2 7-7z', to: () => step.value + 1 }
const end = { label: 'Last step', key: 'End', icon: 'M17 5h2v14h-2zM5 5v14l11-7z', to: () => last.value }
for (const { key, to } of [start, back, on, end]) useKey(key, () => seek(to()), { repeats: true })
useKey(' ', toggle)

const buttons = computed(() => {
  const jump = (way: typeof start, stuck: boolean) => ({ ...way, stuck, press: () => seek(way.to()) })
  const face = running.value
    ? { label: 'Pause', icon: 'M6 5h4v14H6zM14 5h4v14h-4z' }
    : { label: 'Play', icon: 'M8 4v16l12-8z' }
  return [
    ...[start, back].map((way) => jump(way, step.value === 0)),
    { ...face, key: 'Space', stuck: false, press: toggle },
    ...[on, end].map((way) => jump(way, step.value === last.value)),
  ]
})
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
      <button
        v-for="{ label, key, icon, stuck, press } in buttons"
        :key="key"
        class="button size-9 min-h-0 rounded-full px-0"
        :class="key === 'Space' ? 'button-gold' : 'border-transparent'"
        :aria-label="label"
        :title="label"
        :aria-keyshortcuts="key"
        :aria-disabled="stuck"
        @click="press"
      >
        <svg viewBox="0 0 24 24" class="size-5 fill-current" aria-hidden="true"><path :d="icon" /></svg>
      </button>
    </div>
    <div class="flex min-w-0 flex-1 items-center justify-end gap-2 md:order-3 md:flex-none"><slot /></div>
  </div>
</template>
