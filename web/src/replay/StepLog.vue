<script setup lang="ts">
import { ref } from 'vue'
import GameLog from '@/stage/GameLog.vue'
import { useTable } from '@/table/context'
import type { Screen } from '@/games/screen'

/** Every seek draws the log anew, so the log shows few more entries than fit its panel. */
const PAGE = 30

defineProps<{ screen: Screen }>()
const { entries, unfinished } = useTable()
const limit = ref(PAGE)
</script>

<template>
  <GameLog
    :screen="screen"
    :earlier="unfinished"
    :entries="entries.slice(-limit)"
    :has-more="entries.length > limit"
    @more="limit += PAGE"
  />
</template>
