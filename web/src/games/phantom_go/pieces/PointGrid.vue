<script setup lang="ts">
import { computed, onBeforeUnmount, ref, useTemplateRef } from 'vue'
import type { Drawing } from '../model/drawing'
import type { Point } from '../model/points'
import { pointLabel } from '../model/wording'

const LONG_PRESS_MS = 450
/** A finger cannot be trusted to hit a point that is narrower than this. */
const FINGER_PX = 24
const STEPS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-Infinity, 0],
  End: [Infinity, 0],
  PageUp: [0, -Infinity],
  PageDown: [0, Infinity],
}

/** `hover` is the colour that an open point shows under the mouse. */
const { drawing } = defineProps<{ drawing: Drawing; label: string; isOpen(point: Point): boolean; hover: string }>()
const emit = defineEmits<{ pick: [point: Point, precise: boolean]; mark: [point: Point] }>()
const grid = useTemplateRef('grid')
const size = drawing.board.length
const rows = computed(() =>
  drawing.board.map((row, y) =>
    [...row].map((_, x) => ({ point: [x, y] as Point, name: pointLabel(drawing, [x, y]) })),
  ),
)
const cursor = ref<Point>([size >> 1, size >> 1])

let touched = false
/** Some phones answer a long press with a context menu and some with a click, and it must count only once. */
let marked = false
let holding: ReturnType<typeof setTimeout> | undefined
const release = () => clearTimeout(holding)
onBeforeUnmount(release)

function mark(point: Point) {
  if (!marked) emit('mark', point)
  marked = true
}

function onDown(event: PointerEvent, point: Point) {
  release()
  touched = event.pointerType !== 'mouse'
  marked = false
  if (touched) holding = setTimeout(mark, LONG_PRESS_MS, point)
}

function onClick(point: Point) {
  if (!marked) emit('pick', point, !touched || (grid.value?.clientWidth ?? 0) / size >= FINGER_PX)
  marked = touched = false
}

function onKey(event: KeyboardEvent) {
  if (event.ctrlKey || event.metaKey || event.altKey) return
  marked = false
  const step = STEPS[event.key]
  const within = (line: number) => Math.max(0, Math.min(size - 1, line))
  if (step) {
    const [x, y] = [within(cursor.value[0] + step[0]), within(cursor.value[1] + step[1])]
    grid.value?.querySelectorAll<HTMLElement>('[role=gridcell]')[y * size + x]?.focus()
  } else if (event.key === 'Enter' || event.key === ' ') {
    if (!event.repeat) emit('pick', cursor.value, true)
  } else if (event.key.toLowerCase() === 'm') {
    if (!event.repeat) emit('mark', cursor.value)
  } else return
  event.preventDefault()
}
</script>

<template>
  <div
    ref="grid"
    role="grid"
    :aria-label="label"
    class="points flex size-full touch-manipulation flex-col"
    :style="{ '--hover': hover }"
    @keydown="onKey"
    @pointerup="release"
    @pointercancel="release"
  >
    <div v-for="(row, y) in rows" :key="y" role="row" class="flex flex-1">
      <div
        v-for="({ point, name }, x) in row"
        :key="x"
        role="gridcell"
        :aria-label="name"
        :data-open="isOpen(point) || undefined"
        :tabindex="x === cursor[0] && y === cursor[1] ? 0 : -1"
        class="flex-1 rounded-full data-open:cursor-pointer data-open:hover:bg-(--hover)"
        @focus="cursor = point"
        @pointerdown="onDown($event, point)"
        @click="onClick(point)"
        @contextmenu.prevent="mark(point)"
      />
    </div>
  </div>
</template>

<style scoped>
.points {
  -webkit-touch-callout: none;
  -webkit-tap-highlight-color: transparent;

  :focus-visible {
    outline: 3px solid #1553b7;
    outline-offset: 0;
  }
}
</style>
