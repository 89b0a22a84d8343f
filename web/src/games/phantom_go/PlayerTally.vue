<script setup lang="ts">
import { computed } from 'vue'
import { useTable } from '@/table/context'
import SeatPlate from '@/table/SeatPlate.vue'
import { counted } from '@/words/sentence'
import { colour } from './model/points'
import { varsOf } from './model/variables'
import StoneIcon from './pieces/StoneIcon.vue'

const { seat } = defineProps<{ seat: number }>()
const { snapshot } = useTable()
const vars = computed(() => varsOf(snapshot.value))
const unaccounted = computed(() => (vars.value.final_board ? undefined : vars.value[`unaccounted.${seat}`]))
</script>

<template>
  <div role="group" :aria-label="colour(seat)" class="min-w-0">
    <SeatPlate :seat="seat" class="max-sm:gap-1.5 max-sm:py-1 max-sm:pr-2">
      <template #avatar><StoneIcon :seat="seat" class="size-6 sm:size-9" /></template>
    </SeatPlate>
    <p class="mt-1 px-2 text-xs sm:text-sm">
      <span>{{ colour(seat) }}</span>
      <span v-if="vars.prisoners">{{ ` · ${counted(vars.prisoners[seat] ?? 0, 'prisoner')}` }}</span>
      <span v-if="unaccounted !== undefined" class="block" title="Enemy stones on the board, less markers">
        <b class="text-gold">{{ Math.abs(unaccounted) }}</b>
        <span v-if="unaccounted < 0">{{ unaccounted === -1 ? ' marker too many' : ' markers too many' }}</span>
        <span v-else>
          <span class="max-sm:sr-only">{{ ` ${colour(1 - seat).toLowerCase()}` }}</span> unaccounted for
        </span>
      </span>
    </p>
  </div>
</template>
