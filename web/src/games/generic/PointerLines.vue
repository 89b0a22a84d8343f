<script setup lang="ts">
import { onMounted, onScopeDispose, ref, useId, useTemplateRef, watch } from 'vue'
import { useScene } from './scene'

/** An arrow from each seat that points at another. The seats' badges say the same in words. */
const { pointers } = useScene()
const sheet = useTemplateRef('sheet')
const head = useId()
const size = ref('0 0 1 1')
const lines = ref<{ d: string; stroke: string }[]>([])

type Point = [x: number, y: number]
const middleOf = ({ x, y, width, height }: DOMRect): Point => [x + width / 2, y + height / 2]

/** Where the line from the middle of a box to a point leaves the box. */
function edgeOf(box: DOMRect, towards: Point): Point {
  const [x, y] = middleOf(box)
  const [across, down] = [towards[0] - x, towards[1] - y]
  const share = Math.min((box.width / 2 + 4) / Math.abs(across), (box.height / 2 + 4) / Math.abs(down), 1)
  return [x + across * share, y + down * share]
}

function measure() {
  const area = sheet.value?.getBoundingClientRect()
  if (!area?.width) return
  const plateOf = (seat: number) =>
    sheet.value?.parentElement?.querySelector(`[data-seat="${seat}"]`)?.getBoundingClientRect()
  size.value = `${area.x} ${area.y} ${area.width} ${area.height}`
  lines.value = pointers.value.flatMap(({ from, to, colour }) => {
    const [start, end] = [plateOf(from), plateOf(to)]
    if (!start || !end || from === to) return []
    // Each arrow bends towards the middle of the table, so that none runs behind the seats on one side.
    const bend = middleOf(area).map(
      (mid, axis) => (middleOf(start)[axis]! + middleOf(end)[axis]! + 3 * mid) / 5,
    ) as Point
    return [{ d: `M${edgeOf(start, bend)}Q${bend} ${edgeOf(end, bend)}`, stroke: colour }]
  })
}

// The plates have their places only once the table has been fitted to its box.
const measureSoon = () => requestAnimationFrame(measure)
const observer = new ResizeObserver(measureSoon)
onMounted(() => observer.observe(sheet.value!))
onScopeDispose(() => observer.disconnect())
watch(pointers, (now) => (now.length || lines.value.length) && measureSoon(), { flush: 'post' })
</script>

<template>
  <svg ref="sheet" :viewBox="size" aria-hidden="true" class="pointer-events-none absolute inset-0 size-full opacity-55">
    <marker :id="head" viewBox="0 0 6 6" refX="5" refY="3" markerWidth="5" markerHeight="5" orient="auto">
      <path d="M0 0 6 3 0 6z" fill="#f7f2e4" />
    </marker>
    <path
      v-for="(line, at) in lines"
      :key="at"
      v-bind="line"
      fill="none"
      stroke-width="2"
      :marker-end="`url(#${head})`"
    />
  </svg>
</template>
