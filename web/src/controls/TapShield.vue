<script setup lang="ts">
import { useTaps } from './taps'

const taps = useTaps()
</script>

<template>
  <!-- The shield is as large as a fingertip. A tap anywhere else is meant, and goes through at once. -->
  <div
    v-if="taps.shielded"
    class="fixed z-50 size-14 -translate-1/2 touch-manipulation rounded-full"
    :style="{ left: `${taps.shielded.x}px`, top: `${taps.shielded.y}px` }"
    @mousedown.prevent
  />
</template>
