<script setup lang="ts">
import { computed, useId } from 'vue'
import AdviceMark from '@/table/AdviceMark.vue'
import type { Drawing } from '../model/drawing'
import { contentAt, EMPTY, includes, MARKER, type Point, pointNames, pointsWith, STONES } from '../model/points'
import BoardLines from './BoardLines.vue'

/** The slot lies exactly over the points. Without one the board is a picture, described after its `label`. */
const { drawing, label } = defineProps<{
  drawing: Drawing
  label?: string
  /** A stone that is not played yet. With `aimed`, lines lead to it from the edges. */
  ghost?: { point: Point; seat: number; aimed: boolean } | null
  /** The point that a bot suggests. */
  advised?: Point
}>()
const id = useId()
const CROSS = 'm-.27-.27.54.54m0-.54-.54.54'
const INKS = ['#17171b', '#fbfaf5']

const size = computed(() => drawing.board.length)
/** The strip for the coordinates, in points. It takes about the same share of a board of any size. */
const margin = computed(() => 0.2 + size.value * 0.03)
const width = computed(() => size.value + 2 * margin.value)
const place = ([x, y]: Point) => `translate(${x} ${y})`
const percent = (points: number) => `${(100 * points) / width.value}%`
const boxOf = ([x, y]: Point) => ({
  left: percent(x + margin.value),
  top: percent(y + margin.value),
  width: percent(1),
})
const ownerAt = (point: Point) => STONES.indexOf(contentAt(drawing.board, point) ?? EMPTY)

const stones = computed(() =>
  [...STONES].flatMap((stone, seat) =>
    pointsWith(drawing.board, stone).map((point) => ({ point, seat, dead: includes(drawing.dead ?? [], point) })),
  ),
)
const markers = computed(() => pointsWith(drawing.board, MARKER))
const territory = computed(() =>
  [...STONES].flatMap((stone, seat) =>
    pointsWith(drawing.areas ?? [], stone).flatMap((point) => (ownerAt(point) === seat ? [] : { point, seat })),
  ),
)
const description = computed(() => {
  const { board, refused = [], dead = [] } = drawing
  const lists = {
    Black: pointsWith(board, 'X'),
    White: pointsWith(board, 'O'),
    Markers: markers.value,
    Refused: refused,
    Dead: dead,
  }
  const parts = Object.entries(lists).filter(([, points]) => points.length)
  return [label, ...parts.map(([name, points]) => `${name}: ${pointNames(points, size.value)}`)].join('. ')
})
</script>

<template>
  <div
    class="goban @container relative aspect-square select-none forced-color-adjust-none"
    :role="label && 'img'"
    :aria-label="label && description"
  >
    <svg
      :viewBox="`${-0.5 - margin} ${-0.5 - margin} ${width} ${width}`"
      class="size-full"
      aria-hidden="true"
      translate="no"
    >
      <defs>
        <radialGradient :id="`${id}-0`" cx=".36" cy=".3" r=".7">
          <stop stop-color="#6c6e75" />
          <stop offset=".4" stop-color="#27282c" />
          <stop offset="1" stop-color="#08080a" />
        </radialGradient>
        <radialGradient :id="`${id}-1`" cx=".36" cy=".3" r=".75">
          <stop stop-color="#fff" />
          <stop offset=".55" stop-color="#f1efe8" />
          <stop offset="1" stop-color="#b9b6ab" />
        </radialGradient>
        <radialGradient :id="`${id}-shadow`">
          <stop offset=".7" stop-color="#2a1704" stop-opacity=".5" />
          <stop offset="1" stop-color="#2a1704" stop-opacity="0" />
        </radialGradient>
      </defs>
      <BoardLines :size="size" :margin="margin" />
      <circle
        v-for="point in drawing.captured"
        :key="`captured ${point}`"
        :transform="place(point)"
        r=".36"
        fill="#a3161f22"
        stroke="#a3161f"
        stroke-width=".06"
        stroke-dasharray=".12 .106"
      />
      <g v-for="{ point, seat, dead } in stones" :key="`stone ${point}`" :transform="place(point)">
        <circle v-if="!dead" cx=".05" cy=".08" r=".54" :fill="`url(#${id}-shadow)`" />
        <circle r=".475" :fill="`url(#${id}-${seat})`" :opacity="dead ? 0.55 : 1" />
        <path v-if="dead" d="m-.2-.2.4.4m0-.4-.4.4" :stroke="INKS[1 - seat]" stroke-width=".07" />
      </g>
      <g v-for="point in markers" :key="`marker ${point}`" :transform="place(point)">
        <circle
          r=".41"
          :fill="drawing.enemy ? '#f7ecd4' : '#6d5636'"
          :stroke="drawing.enemy ? '#6d5636' : INKS[0]"
          stroke-width=".05"
          stroke-dasharray=".13 .085"
        />
        <text
          transform="scale(.01)"
          dy=".35em"
          font-size="54"
          font-weight="700"
          text-anchor="middle"
          :fill="drawing.enemy ? '#6d5636' : INKS[1]"
        >
          ?
        </text>
      </g>
      <path
        v-for="{ point, seat } in territory"
        :key="`area ${point}`"
        :transform="place(point)"
        d="M-.16-.16h.32v.32h-.32z"
        :fill="INKS[seat]"
        stroke="#3b271099"
        stroke-width=".02"
      />
      <circle
        v-if="drawing.last && ownerAt(drawing.last) >= 0"
        :transform="place(drawing.last)"
        r=".23"
        fill="none"
        :stroke="INKS[1 - ownerAt(drawing.last)]"
        stroke-width=".07"
      />
      <g fill="none" stroke="#c2141f" stroke-linecap="round" stroke-linejoin="round">
        <path
          v-for="point in drawing.disputed"
          :key="`disputed ${point}`"
          :transform="place(point)"
          d="M0-.4.35.2h-.7z"
          stroke-width=".07"
        />
        <g v-for="point in drawing.refused" :key="`refused ${point}`" :transform="place(point)">
          <path :d="CROSS" stroke="#fff6e0" stroke-width=".23" />
          <path :d="CROSS" stroke-width=".13" />
        </g>
      </g>
      <template v-if="ghost">
        <path
          v-if="ghost.aimed"
          :d="`M-.5 ${ghost.point[1]}h${size}M${ghost.point[0]}-.5v${size}`"
          stroke="#1553b7"
          stroke-width=".14"
        />
        <circle
          :transform="place(ghost.point)"
          r=".475"
          :fill="`url(#${id}-${ghost.seat})`"
          :opacity="ghost.aimed ? 0.85 : 0.6"
        />
      </template>
    </svg>
    <div v-if="$slots.default" class="absolute" :style="{ inset: `${(100 * margin) / width}%` }"><slot /></div>
    <div
      v-if="advised"
      class="pointer-events-none absolute aspect-square rounded-full"
      :style="boxOf(advised)"
      aria-hidden="true"
    >
      <AdviceMark />
    </div>
  </div>
</template>

<style scoped>
.goban {
  border-radius: 1.2%;
  background:
    url('./wood.svg') center / cover,
    linear-gradient(125deg, #efcb85, #e3b564 55%, #d6a250);
  box-shadow:
    inset 0 1px 0 #ffffff70,
    inset 0 0 0 1px #8a5a1e55,
    0 4px 0 #93631f,
    0 9px 14px #00000080;

  @media (prefers-color-scheme: dark) {
    background:
      url('./wood.svg') center / cover,
      linear-gradient(125deg, #dfb973, #d1a356 55%, #c29045);
  }
}
</style>
