<script setup lang="ts">
import { encode } from 'uqr'
import { computed } from 'vue'

const { text } = defineProps<{ text: string }>()
const code = computed(() => encode(text, { ecc: 'M', border: 4 }))
const squares = computed(() =>
  code.value.data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ''))).join(''),
)
</script>

<template>
  <svg
    :viewBox="`0 0 ${code.size} ${code.size}`"
    role="img"
    aria-label="QR code of the link"
    shape-rendering="crispEdges"
  >
    <path :d="squares" fill="#000" />
  </svg>
</template>
