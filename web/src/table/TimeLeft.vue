<script setup lang="ts">
import { secondsUntil, serverNow } from '@/net/clock'
import type { Timer } from '@/protocol'
import { formatDeadline } from '@/words/deadlines'
import { formatClock } from '@/words/time'
import { useTicking } from '@/controls/ticking'
import { useTable } from './context'

/** Until its last minutes, a slow game's timer shows as a date. */
const COUNTDOWN_SECONDS = 600

const { timer, beforeCountdown = '' } = defineProps<{ timer: Timer; beforeCountdown?: string }>()
const { snapshot } = useTable()
const text = useTicking(() => {
  const left = secondsUntil(timer.ends_at, timer.seconds)
  const isFar = snapshot.value.move_seconds && left > COUNTDOWN_SECONDS
  return isFar ? formatDeadline(timer.ends_at, serverNow()) : beforeCountdown + formatClock(left)
}, 250)
</script>

<template>
  <span role="timer" translate="no" class="tabular-nums">{{ text }}</span>
</template>
