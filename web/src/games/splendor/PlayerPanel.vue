<script setup lang="ts">
import { computed } from 'vue'
import { useTable } from '@/table/context'
import SeatPlate from '@/table/SeatPlate.vue'
import { nameAt } from '@/words/names'
import { counted, plain } from '@/words/sentence'
import LastTurn from './LastTurn.vue'
import { LOOKS, TOKENS } from './model/gems'
import { nobleLabel, tierOf, usePieces } from './model/pieces'
import CardButton from './moves/CardButton.vue'
import CardBack from './pieces/CardBack.vue'
import GemStone from './pieces/GemStone.vue'
import NobleTile from './pieces/NobleTile.vue'
import TokenChip from './pieces/TokenChip.vue'

const { seat } = defineProps<{ seat: number }>()
const { snapshot } = useTable()
const { cards, noble, bonuses, points } = usePieces()

const columns = computed(() =>
  TOKENS.map((token) => {
    const chips = cards(`tokens.${seat}`).filter(({ face }) => face === token)
    const bonus = token === 'gold' ? undefined : (bonuses(seat)[token] ?? 0)
    const label = `${token}: ${bonus === undefined ? '' : `${counted(bonus, 'card')}, `}${counted(chips.length, 'token')}`
    return { token, chips, bonus, label }
  }),
)
const visitors = computed(() =>
  cards(`visitors.${seat}`).flatMap(({ id, face }) => {
    const printed = noble(face)
    return face && printed ? { id, face, printed } : []
  }),
)
</script>

<template>
  <div
    role="group"
    :aria-label="`Seat ${seat + 1}: ${plain([nameAt(snapshot.seats, seat)])}`"
    class="flex min-w-0 flex-col gap-[calc(1px+var(--air))] rounded-xl bg-black/30 px-2 py-1 ring-2 transition-shadow"
    :class="snapshot.active.includes(seat) ? 'ring-gold forced-colors:outline-2' : 'ring-transparent'"
  >
    <div class="flex items-center gap-1.5">
      <SeatPlate :seat="seat" class="flex-1 gap-2! bg-transparent! p-0! text-sm ring-0! outline-0! *:first:size-8" />
      <div :data-stack="`visitors.${seat}`" class="flex shrink-0 -space-x-3.5">
        <NobleTile
          v-for="{ id, face, printed } in visitors"
          :key="id"
          :data-card="id"
          :face="face"
          :noble="printed"
          role="img"
          :aria-label="nobleLabel(printed)"
          class="w-7"
        />
      </div>
      <p class="shrink-0 text-xs">
        <span class="font-display text-3xl leading-none font-bold text-gold lining-nums">{{ points(seat) }}</span>
        {{ points(seat) === 1 ? 'point' : 'points' }}
      </p>
    </div>
    <div :data-stack="`bought.${seat}`">
      <div :data-stack="`tokens.${seat}`" class="flex justify-between">
        <div
          v-for="{ token, chips, bonus, label } in columns"
          :key="token"
          role="img"
          :aria-label="label"
          class="flex h-8 items-end forced-color-adjust-none"
        >
          <span
            v-if="bonus !== undefined"
            class="grid h-8 w-6.5 place-items-center rounded"
            :class="bonus ? 'bg-[#fbf5e4]' : 'bg-white/10'"
          >
            <GemStone :token="token" :count="bonus || undefined" :class="bonus ? 'size-5.5' : 'size-4 opacity-55'" />
          </span>
          <GemStone v-else token="gold" class="mr-1 size-4 self-center" :class="{ 'opacity-55': !chips.length }" />
          <span class="relative -ml-0.5 grid size-5.5 place-items-center">
            <TokenChip
              v-for="chip in chips"
              :key="chip.id"
              :token="token"
              bare
              :data-card="chip.id"
              class="absolute inset-0"
            />
            <span
              v-if="chips.length"
              class="relative rounded-full px-0.5 text-sm leading-none font-bold"
              :style="{ color: LOOKS[token].ink, background: LOOKS[token].fill }"
            >
              {{ chips.length }}
            </span>
          </span>
        </div>
      </div>
    </div>
    <div :data-stack="`reserved.${seat}`" class="grid grid-cols-3 gap-1.5 *:mt-0.5 *:h-8.5">
      <template v-for="card in cards(`reserved.${seat}`)" :key="card.id">
        <CardButton v-if="card.face" :card="card" slip :theirs="seat !== snapshot.you.seat" />
        <span v-else role="img" :aria-label="`Reserved: a hidden tier ${tierOf(card)} card`">
          <CardBack :tier="tierOf(card)" :data-card="card.id" class="h-full" />
        </span>
      </template>
    </div>
    <div class="flex justify-between gap-2">
      <LastTurn :seat="seat" />
      <p class="text-xs whitespace-nowrap">{{ cards(`tokens.${seat}`).length }}/10 tokens</p>
    </div>
  </div>
</template>
