<script setup lang="ts">
/** How many of a gem the viewer lacks, or a tick. It is centred on the origin, and stands on it like a letter. */
defineProps<{ short?: number }>()
</script>

<template>
  <text
    v-if="short"
    text-anchor="middle"
    font-size="11"
    letter-spacing="-.5"
    fill="#b0232c"
    class="font-sans font-bold"
  >
    -{{ short }}
  </text>
  <path v-else d="m-3.5-4 2.5 3 5-6.5" fill="none" stroke="#0f7f45" stroke-width="1.7" />
</template>
