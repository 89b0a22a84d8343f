<script setup lang="ts">
import { useTalk } from './talk'

const talk = useTalk()
</script>

<template>
  <button
    class="button button-icon relative lg:hidden"
    :aria-label="talk.unread ? `Talk, ${talk.unread} unread` : 'Talk'"
    :aria-expanded="talk.open"
  >
    <svg viewBox="0 0 24 24" class="size-5 fill-none stroke-current stroke-2" aria-hidden="true">
      <path d="M6 4h12a3 3 0 0 1 3 3v7a3 3 0 0 1-3 3h-6l-5 4v-4H6a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3z" />
    </svg>
    <span
      v-if="talk.unread"
      class="absolute top-0.5 -right-0.5 min-w-4 rounded-full border border-transparent bg-danger px-0.5 text-[0.6875rem]/3.5 text-panel"
      aria-hidden="true"
    >
      {{ talk.unread > 9 ? '9+' : talk.unread }}
    </span>
  </button>
</template>
