<script setup lang="ts">
import { watch } from 'vue'
import { useTicking } from '@/controls/ticking'
import { serverNow, syncClock } from '@/net/clock'
import { formatDeadline } from '@/words/deadlines'
import { formatClock } from '@/words/time'

/** Until its last half hour, the moment shows as a date. */
const COUNTDOWN_SECONDS = 1800

/** Reads "in 0:12" or "today 18:30", and for a `deadline` "within 0:12" or "by today 18:30". */
const { at, deadline } = defineProps<{ at: string; deadline?: boolean }>()
const text = useTicking(() => {
  const left = Math.max(0, (Date.parse(at) - serverNow()) / 1000)
  if (left > COUNTDOWN_SECONDS) return `${deadline ? 'by ' : ''}${formatDeadline(at, serverNow())}`
  return `${deadline ? 'within' : 'in'} ${formatClock(left)}`
}, 250)
watch(() => at, syncClock, { immediate: true })
</script>

<template>
  <b role="timer" translate="no" class="whitespace-nowrap tabular-nums">{{ text }}</b>
</template>
