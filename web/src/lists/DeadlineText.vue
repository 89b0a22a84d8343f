<script setup lang="ts">
import { useTicking } from '@/controls/ticking'
import { serverNow } from '@/net/clock'
import type { Timer } from '@/protocol'
import { formatDeadline, isNear } from '@/words/deadlines'

const { timer } = defineProps<{ timer: Timer }>()
const now = useTicking(serverNow, 30_000)
</script>

<template>
  <time :datetime="timer.ends_at" :class="{ 'font-semibold text-danger': isNear(timer, now) }">
    {{ isNear(timer, now) ? 'Soon: by' : 'By' }} {{ formatDeadline(timer.ends_at, now) }}
  </time>
</template>
