<script setup lang="ts">
import { computed } from 'vue'
import { useTable } from '@/table/context'
import { useSeating } from '@/table/seating'
import BoardAndPanel from './BoardAndPanel.vue'
import { emptyBoard, stonesOf } from './model/points'
import { lastCapture, optionsOf, varsOf } from './model/variables'
import GoBoard from './pieces/GoBoard.vue'
import RefereeWords from './RefereeWords.vue'

const { settled } = useTable()
const seating = useSeating(settled.value.id)
const { size, observers } = optionsOf(settled.value)
const vars = computed(() => varsOf(settled.value))
</script>

<template>
  <BoardAndPanel>
    <template #board>
      <GoBoard :drawing="{ board: emptyBoard(size), captured: lastCapture(vars) }">
        <div class="grid size-full place-items-center">
          <div class="max-w-68 space-y-2 rounded-xl bg-felt-edge p-4 text-center text-sm shadow-xl">
            <h2 class="font-display text-xl font-bold">The stones are hidden</h2>
            <template v-if="observers">
              <p>
                There {{ vars.stones?.[0] === 1 ? 'is' : 'are' }}
                {{ [0, 1].map((seat) => stonesOf(vars.stones?.[seat] ?? 0, seat)).join(' and ') }}.
              </p>
              <p>An observer sees all three boards, and can then never take a seat in this game.</p>
              <button class="button button-gold" @click="seating.observe">Join as observer</button>
            </template>
            <p v-else>This table allows no observers. The whole game can be replayed here as soon as it ends.</p>
          </div>
        </div>
      </GoBoard>
    </template>
    <RefereeWords v-if="observers" />
  </BoardAndPanel>
</template>
