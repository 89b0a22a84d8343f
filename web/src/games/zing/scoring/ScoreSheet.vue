<script setup lang="ts">
import { computed } from 'vue'
import { useTable } from '@/table/context'
import SentenceText from '@/words/SentenceText.vue'
import { sidesOf, varsOf } from '../model/deal'
import { sideName } from '../model/wording'

const COLUMNS = { points: 'Card points', majority: 'Most cards', zings: 'Zings', total: 'Sum' } as const

const { snapshot } = useTable()
const vars = computed(() => varsOf(snapshot.value))
const sides = computed(() => sidesOf(snapshot.value))
</script>

<template>
  <table class="w-full rounded-lg bg-panel text-center text-xs text-ink tabular-nums sm:text-sm">
    <caption class="sr-only">
      Points by deal
    </caption>
    <thead>
      <tr>
        <th rowspan="2" scope="col" class="px-1 font-normal text-muted max-sm:text-[0.625rem]">Deal</th>
        <th v-for="side in sides" :key="side" colspan="4" scope="colgroup" class="border-l border-line pt-1">
          <SentenceText :sentence="sideName(snapshot, side)" />
        </th>
      </tr>
      <tr class="text-[0.625rem] text-muted sm:text-xs">
        <template v-for="side in sides" :key="side">
          <th
            v-for="(title, column) in COLUMNS"
            :key="column"
            scope="col"
            class="px-0.5 pb-1 align-bottom leading-tight font-normal"
            :class="{ 'border-l border-line': column === 'points' }"
          >
            {{ title }}
          </th>
        </template>
      </tr>
    </thead>
    <tbody>
      <tr v-for="(line, index) in vars.sheet" :key="index" class="border-t border-line">
        <th scope="row" class="py-0.5 font-normal text-muted">{{ index + 1 }}</th>
        <template v-for="side in sides" :key="side">
          <td
            v-for="(_, column) in COLUMNS"
            :key="column"
            :class="{ 'border-l border-line': column === 'points', 'font-semibold': column === 'total' }"
          >
            {{ line[side]?.[column] }}
          </td>
        </template>
      </tr>
    </tbody>
    <tfoot>
      <tr class="border-t-2 border-line">
        <th scope="row" class="px-1 font-normal text-muted max-sm:text-[0.625rem]">Total</th>
        <td v-for="side in sides" :key="side" colspan="4" class="border-l border-line py-0.5 text-lg font-bold">
          {{ vars.score[side] }}
        </td>
      </tr>
    </tfoot>
  </table>
</template>
