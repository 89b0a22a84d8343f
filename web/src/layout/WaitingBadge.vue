<script setup lang="ts">
import { waitingCount } from './waiting'
</script>

<template>
  <span
    v-if="waitingCount()"
    class="min-w-5 rounded-full border border-transparent bg-gold px-1 text-center text-xs/4.5 font-semibold text-coal"
    title="Waiting for you"
  >
    {{ waitingCount() }}<span class="sr-only"> waiting for you</span>
  </span>
</template>
