<script setup lang="ts">
import { watch } from 'vue'
import TimeLeft from '@/table/TimeLeft.vue'
import { syncClock } from '@/net/clock'
import type { Countdown } from '@/people/summary'

const { countdown } = defineProps<{ countdown: Countdown }>()
watch(() => countdown.timer.ends_at, syncClock, { immediate: true })
</script>

<template>
  <span>{{ countdown.words }} <TimeLeft :timer="countdown.timer" /></span>
</template>
