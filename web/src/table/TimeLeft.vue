<script setup lang="ts">
import { computed, onUnmounted, ref } from 'vue'
import { serverNow } from '@/net/clock'
import type { Timer } from '@/protocol'

const { timer } = defineProps<{ timer: Timer }>()
const now = ref(serverNow())
const ticking = setInterval(() => (now.value = serverNow()), 250)
onUnmounted(() => clearInterval(ticking))

const text = computed(() => {
  const seconds = Math.max(0, Math.ceil(Math.min(timer.seconds, (Date.parse(timer.ends_at) - now.value) / 1000)))
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`
})
</script>

<template>
  <span role="timer" class="tabular-nums">{{ text }}</span>
</template>
