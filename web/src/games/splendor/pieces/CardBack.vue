<script setup lang="ts">
const CLOTHS = ['#6d4a2b', '#8a4a66', '#2b4478']

defineProps<{ tier: number }>()
</script>

<template>
  <span
    class="grid place-items-center rounded-md border-2 border-[#fbf5e4] font-display leading-none font-bold text-[#fae7a8] shadow-[0_1px_3px_#0009] forced-color-adjust-none"
    :style="{ backgroundColor: CLOTHS[tier - 1] }"
    aria-hidden="true"
  >
    <slot>{{ 'I'.repeat(tier) }}</slot>
  </span>
</template>

<style scoped>
span {
  background-image:
    repeating-linear-gradient(55deg, #ffffff14 0 1px, transparent 1px 9px),
    repeating-linear-gradient(-55deg, #ffffff14 0 1px, transparent 1px 9px);
}
</style>
