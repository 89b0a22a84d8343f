<script setup lang="ts">
defineProps<{ seat: number }>()
</script>

<template>
  <span
    aria-hidden="true"
    class="inline-block shrink-0 rounded-full bg-radial-[at_36%_30%] shadow-[0_1px_3px_#00000090] forced-color-adjust-none forced-colors:outline forced-colors:outline-[CanvasText]"
    :class="
      seat ? 'from-white via-[#f1efe8] to-[#a9a69b]' : 'from-[#6c6e75] via-[#1d1e21] to-black ring-1 ring-white/20'
    "
  />
</template>
