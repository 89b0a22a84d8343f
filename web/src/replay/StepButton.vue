<script setup lang="ts">
import { useKey } from '@/table/keys'

const ICONS = {
  first: 'M5 5h2v14H5zM19 5v14L8 12z',
  back: 'm15 5 2 2-5 5 5 5-2 2-7-7z',
  play: 'M8 4v16l12-8z',
  pause: 'M6 5h4v14H6zM14 5h4v14h-4z',
  on: 'M9 5 7 7l5 5-5 5 2 2 7-7z',
  last: 'M17 5h2v14h-2zM5 5v14l11-7z',
}

const { shortcut } = defineProps<{ label: string; icon: keyof typeof ICONS; shortcut: string; stuck?: boolean }>()
const emit = defineEmits<{ press: [] }>()
const plays = shortcut === 'Space'
useKey(plays ? ' ' : shortcut, () => emit('press'), { repeats: !plays })
</script>

<template>
  <button
    class="button size-9 min-h-0 rounded-full border-transparent px-0"
    :class="{ 'button-gold': plays }"
    :aria-label="label"
    :title="label"
    :aria-keyshortcuts="shortcut"
    :aria-disabled="stuck"
    @click="emit('press')"
  >
    <svg viewBox="0 0 24 24" class="size-5 fill-current" aria-hidden="true"><path :d="ICONS[icon]" /></svg>
  </button>
</template>
