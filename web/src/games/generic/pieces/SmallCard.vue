<script setup lang="ts">
import { rankOf, suitOf } from '@/cards/faces'

/** A playing card that is too small for pips. Its left half says all, so that cards can overlap. */
defineProps<{ face: string }>()
</script>

<template>
  <svg
    viewBox="0 0 100 140"
    aria-hidden="true"
    class="card-shape size-full bg-[#fffdf8] shadow-[0_0_0_1px_#00000033,0_2px_4px_#00000055]"
    :fill="suitOf(face).red ? '#c22430' : '#20212b'"
  >
    <text
      x="26"
      y="45"
      text-anchor="middle"
      font-size="50"
      font-weight="700"
      font-family="'Times New Roman', 'Liberation Serif', serif"
      :textLength="rankOf(face) === '10' ? 44 : undefined"
      lengthAdjust="spacingAndGlyphs"
    >
      {{ rankOf(face) }}
    </text>
    <path :d="suitOf(face).path" transform="translate(26 71) scale(.33)" />
    <path :d="suitOf(face).path" transform="translate(70 108) scale(.48)" />
  </svg>
</template>
