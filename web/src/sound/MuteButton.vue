<script setup lang="ts">
import { useSpeaker } from './speaker'

const speaker = useSpeaker()
</script>

<template>
  <button
    class="button button-icon"
    aria-label="Mute"
    :title="speaker.muted ? 'Sounds are off' : 'Sounds are on'"
    :aria-pressed="speaker.muted"
    @click="speaker.toggle"
  >
    <svg viewBox="0 0 24 24" class="size-5 stroke-current stroke-2" stroke-linecap="round" aria-hidden="true">
      <path d="M3 10v4h3l5 4V6l-5 4z" class="fill-current" stroke-linejoin="round" />
      <path :d="speaker.muted ? 'm16 9 6 6m0-6-6 6' : 'M15 9a4 4 0 0 1 0 6m3-9a8 8 0 0 1 0 12'" fill="none" />
    </svg>
  </button>
</template>
