<script setup lang="ts">
import { secondsUntil } from '@/net/clock'
import type { Timer } from '@/protocol'
import { formatClock } from '@/words/time'
import { useTicking } from '@/controls/ticking'

const { timer } = defineProps<{ timer: Timer }>()
const text = useTicking(() => formatClock(secondsUntil(timer.ends_at, timer.seconds)), 250)
</script>

<template>
  <span role="timer" translate="no" class="tabular-nums">{{ text }}</span>
</template>
