<script setup lang="ts">
import { computed, ref, shallowRef, watch } from 'vue'
import PillChoice from '@/controls/PillChoice.vue'
import { useQuestions } from '@/feedback/questions'
import AdviceMark from '@/table/AdviceMark.vue'
import { useTable } from '@/table/context'
import BoardAndPanel from './BoardAndPanel.vue'
import { seatDrawing } from './model/drawing'
import { colour, contentAt, includes, MARKER, type Point, pointName, STONES } from './model/points'
import { passEndsPlay } from './model/variables'
import GoBoard from './pieces/GoBoard.vue'
import PointGrid from './pieces/PointGrid.vue'
import RefereeWords from './RefereeWords.vue'
import SgfButtons from './SgfButtons.vue'

const MODES = ['Stone', 'Marker'] as const

const { seat } = defineProps<{ seat: number }>()
const { settled, legal, pending, playing, recorded, advice, act, tell } = useTable()
const questions = useQuestions()
const mode = ref<(typeof MODES)[number]>('Stone')
/** Where a finger has aimed on a board that is too fine to play at once. */
const aim = shallowRef<Point | null>(null)

const drawing = computed(() => seatDrawing(settled.value, seat))
const tries = computed(
  () => new Map(legal.value.filter(({ type }) => type === 'place').map((each) => [`${each.x},${each.y}`, each])),
)
const pass = computed(() => legal.value.find(({ type }) => type === 'pass'))
const ghost = computed(() => {
  if (pending.value?.type === 'place') return { point: [pending.value.x, pending.value.y] as Point, seat, aimed: false }
  return aim.value && { point: aim.value, seat, aimed: true }
})
const advised = computed(() => {
  const action = advice?.value?.action
  return action?.type === 'place' ? ([action.x, action.y] as Point) : undefined
})
watch([mode, () => tries.value.size], () => (aim.value = null))

const canMark = (point: Point) =>
  settled.value.status === 'playing' && contentAt(drawing.value.board, point) !== STONES[seat]
const isOpen = (point: Point) => (mode.value === 'Marker' ? canMark(point) : tries.value.has(String(point)))

function mark([x, y]: Point) {
  if (canMark([x, y])) tell({ type: 'mark', x, y, on: contentAt(drawing.value.board, [x, y]) !== MARKER })
}

function pick(point: Point, precise: boolean) {
  if (mode.value === 'Marker') return mark(point)
  const action = tries.value.get(String(point))
  if (!action) aim.value = null
  else if (precise || (aim.value && includes([aim.value], point))) act(action)
  else aim.value = point
}

async function askToPass() {
  if (pass.value && passEndsPlay(settled.value)) {
    const text =
      'This pass ends the play for good. The true board is shown and counted, and no more stones can be played.'
    if (!(await questions.ask({ title: 'End the play?', text, choices: ['Pass and count'], cancel: 'Keep playing' })))
      return
  }
  if (pass.value) act(pass.value)
}
</script>

<template>
  <BoardAndPanel>
    <template #board>
      <GoBoard v-if="playing" :drawing="drawing" :ghost="ghost" :advised="advised">
        <PointGrid
          :drawing="drawing"
          label="Your board"
          aria-describedby="goban-keys"
          :is-open="isOpen"
          :hover="(mode === 'Stone') === (seat === 0) ? '#17171b80' : '#ffffffb0'"
          @pick="pick"
          @mark="mark"
        />
      </GoBoard>
      <GoBoard v-else :drawing="drawing" :advised="advised" :label="`${colour(seat)}’s board`" />
    </template>
    <RefereeWords />
    <template v-if="playing">
      <div class="flex gap-2 max-md:order-first">
        <PillChoice v-model="mode" label="A point gets" :choices="MODES" />
        <button v-if="aim" class="button button-gold grow rounded-full px-2" @click="pick(aim, true)">
          Play {{ pointName(aim, drawing.board.length) }}
        </button>
        <button
          class="button relative ml-auto rounded-full"
          :class="{ 'md:grow': !aim }"
          :aria-disabled="!pass"
          @click="askToPass"
        >
          Pass
          <AdviceMark v-if="advice?.action.type === 'pass'" />
        </button>
      </div>
      <p id="goban-keys" class="px-1 text-xs max-md:order-[10000]">
        <span class="pointer-coarse:hidden">
          Click to play, right-click to mark a guess. By keyboard: arrows, Enter to play, M to mark.
        </span>
        <span class="not-pointer-coarse:hidden">Tap to play, or twice on a fine board. Hold to mark a guess.</span>
      </p>
    </template>
    <SgfButtons v-if="recorded" />
  </BoardAndPanel>
</template>
