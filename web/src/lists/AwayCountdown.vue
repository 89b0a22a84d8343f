<script setup lang="ts">
import { watch } from 'vue'
import { useTicking } from '@/controls/ticking'
import { secondsUntil, syncClock } from '@/net/clock'
import type { Countdown } from '@/people/summary'
import { formatClock } from '@/words/time'

const { countdown } = defineProps<{ countdown: Countdown }>()
const left = useTicking(() => formatClock(secondsUntil(countdown.timer.ends_at, countdown.timer.seconds)), 250)
watch(() => countdown.timer.ends_at, syncClock, { immediate: true })
</script>

<template>
  <span>
    {{ countdown.words }} <span role="timer" translate="no" class="tabular-nums">{{ left }}</span>
  </span>
</template>
