<script setup lang="ts">
import { computed } from 'vue'
import { useKinds } from '@/kinds/kinds'
import type { KindTally } from '@/protocol'

const COLUMNS = { won: 'Won', drawn: 'Drawn', lost: 'Lost' } as const

const { counts, heading = 'Game' } = defineProps<{ counts: KindTally[]; heading?: string }>()
const kinds = useKinds()
const sum = (column: keyof typeof COLUMNS) => counts.reduce((total, row) => total + row[column], 0)
const rows = computed(() =>
  counts.map((row) => ({ ...row, title: kinds.title(row.kind) })).sort((a, b) => a.title.localeCompare(b.title)),
)
</script>

<template>
  <div class="panel px-4 py-1">
    <table class="w-full text-right tabular-nums [&_:is(th,td)]:py-2">
      <thead class="text-sm text-muted">
        <tr>
          <th scope="col" class="text-left font-normal">{{ heading }}</th>
          <th v-for="label in COLUMNS" :key="label" scope="col" class="w-14 font-normal">{{ label }}</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="row in rows" :key="row.kind" class="border-t border-line">
          <th scope="row" class="text-left font-display text-lg wrap-anywhere">{{ row.title }}</th>
          <td v-for="(_, column) in COLUMNS" :key="column" :class="{ 'text-muted': !row[column] }">
            {{ row[column] }}
          </td>
        </tr>
        <tr v-if="rows.length > 1" class="border-t border-line font-semibold">
          <th scope="row" class="text-left">In all</th>
          <td v-for="(_, column) in COLUMNS" :key="column">{{ sum(column) }}</td>
        </tr>
      </tbody>
    </table>
  </div>
</template>
