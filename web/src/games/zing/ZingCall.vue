<script setup lang="ts">
defineProps<{ points?: number }>()

const RAYS = 14
const burst = Array.from({ length: 2 * RAYS }, (_, index) => {
  const [angle, reach] = [(index * Math.PI) / RAYS, index % 2 ? 0.76 : 1]
  return `${Math.cos(angle) * reach * 78},${Math.sin(angle) * reach * 53}`
}).join(' ')
</script>

<template>
  <svg viewBox="-80 -55 160 110" aria-hidden="true" class="w-[calc(var(--card)*1.5)] -rotate-8 drop-shadow-lg">
    <polygon :points="burst" class="fill-gold" stroke="#a81f2b" stroke-width="2.5" stroke-linejoin="round" />
    <g text-anchor="middle" class="font-display font-bold lining-nums" fill="#8f1621">
      <text :y="points ? 3 : 11" font-size="36" font-style="italic">Zing!</text>
      <text v-if="points" y="29" font-size="20">+{{ points }}</text>
    </g>
  </svg>
</template>
