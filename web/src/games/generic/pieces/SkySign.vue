<script setup lang="ts">
defineProps<{ mood: 'night' | 'day' }>()
</script>

<template>
  <svg viewBox="-60 -30 120 60" aria-hidden="true" class="w-[calc(7rem*var(--scale))] max-w-full" fill="#f0c866">
    <template v-if="mood === 'night'">
      <path d="M6-23A24 24 0 1 0 22 10 19 19 0 0 1 6-23z" fill="#f7f2e4" />
      <path
        v-for="place in ['-44 -10', '-34 18', '26 -16', '48 8']"
        :key="place"
        d="M0-5 1.3-1.3 5 0 1.3 1.3 0 5-1.3 1.3-5 0-1.3-1.3z"
        :transform="`translate(${place})`"
      />
    </template>
    <template v-else>
      <circle r="16" />
      <circle r="24" fill="none" stroke="#f0c866" stroke-width="8" stroke-dasharray="3 9.566" />
    </template>
  </svg>
</template>
