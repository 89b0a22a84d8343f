<script setup lang="ts">
import { socketObstacle } from '@/net/diagnosis'
</script>

<template>
  <p
    role="alert"
    class="fixed top-2 left-1/2 z-40 flex w-max max-w-[min(36rem,100vw-1rem)] -translate-x-1/2 items-center gap-2 rounded-[1.125rem] bg-gold px-4 py-2 text-sm font-semibold text-coal shadow-lg"
  >
    <span class="spinner shrink-0" />
    <span class="wrap-anywhere">{{ socketObstacle ?? 'Connection lost. Reconnecting…' }}</span>
  </p>
</template>
