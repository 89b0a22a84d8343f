<script setup lang="ts">
/**
 * The scale, grid lines and caption of a line chart. The slot draws in a square of 100 by 100, which is stretched to
 * fill the frame. `pick` says how far along it a click was, from 0 to 1.
 */
defineProps<{ label: string; least: string | number; most: string | number }>()
const emit = defineEmits<{ pick: [share: number] }>()

function pick({ clientX, currentTarget }: MouseEvent) {
  const { left, width } = (currentTarget as Element).getBoundingClientRect()
  emit('pick', (clientX - left) / width)
}
</script>

<template>
  <div
    role="img"
    :aria-label="label"
    class="grid auto-cols-[fit-content(34%)] grid-cols-[auto_minmax(0,1fr)] grid-rows-[minmax(0,1fr)_auto] gap-x-1.5 text-left text-xs"
  >
    <div class="flex flex-col justify-between text-right leading-none text-muted tabular-nums">
      <span>{{ most }}</span>
      <span>{{ least }}</span>
    </div>
    <div class="flex flex-col py-1">
      <svg
        viewBox="0 0 100 100"
        preserveAspectRatio="none"
        stroke-linecap="round"
        stroke-linejoin="round"
        class="min-h-0 w-full flex-1 basis-0 overflow-visible fill-none **:[vector-effect:non-scaling-stroke]"
        @click="pick"
      >
        <path d="M0 0h100M0 50h100M0 100h100" class="stroke-line" />
        <slot />
      </svg>
    </div>
    <div v-if="$slots.legend" class="col-start-3 flex min-w-0 flex-col justify-around leading-tight">
      <slot name="legend" />
    </div>
    <p class="row-start-2 truncate text-center text-muted" :class="$slots.legend ? 'col-span-3' : 'col-start-2'">
      <slot name="caption" />
    </p>
  </div>
</template>
