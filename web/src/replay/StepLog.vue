<script setup lang="ts">
import { ref } from 'vue'
import type { Screen } from '@/games/screen'
import { useTable } from '@/table/context'
import GameLog from '@/table/GameLog.vue'

/** Every seek draws the log anew, so it holds little more than fits its panel. */
const PAGE = 30

defineProps<{ screen: Screen }>()
const { entries, unfinished } = useTable()
const room = ref(PAGE)
</script>

<template>
  <GameLog
    :screen="screen"
    :earlier="unfinished"
    :entries="entries.slice(-room)"
    :has-more="entries.length > room"
    @more="room += PAGE"
  />
</template>
