<script setup lang="ts">
import { usePush } from './push'

const push = usePush()
</script>

<template>
  <aside
    v-if="push.offered"
    aria-label="Notifications"
    class="panel flex items-center gap-1 py-1.5 pr-1 pl-4 text-left text-sm text-ink [--focus:initial]"
  >
    <p class="mr-auto min-w-0" aria-live="polite">
      {{ push.obstacle || push.problem || 'Get a notification when a game needs you, even with this page closed.' }}
    </p>
    <button v-if="!push.obstacle" class="button button-main ml-1 px-3" :aria-busy="push.busy" @click="push.turnOn">
      Turn on
    </button>
    <button class="button button-quiet" aria-label="Dismiss the offer of notifications" @click="push.dismissOffer">
      ✕
    </button>
  </aside>
</template>
