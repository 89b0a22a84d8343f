<script setup lang="ts">
import { useId } from 'vue'
import { usePush } from './push'

const push = usePush()
const note = useId()
</script>

<template>
  <div>
    <button
      role="switch"
      class="group flex min-h-10 w-full items-center justify-between gap-3 text-left text-sm font-semibold disabled:cursor-default"
      :aria-checked="push.on"
      :aria-busy="push.busy"
      :aria-describedby="note"
      :disabled="push.obstacle !== null"
      @click="push.on ? push.turnOff() : push.turnOn()"
    >
      Notifications on this device
      <span v-if="push.busy" class="spinner ml-auto" />
      <span
        class="flex h-6 w-11 shrink-0 items-center rounded-full border border-muted px-1 group-disabled:opacity-50 group-aria-checked:border-accent group-aria-checked:bg-accent"
      >
        <span
          class="size-4 rounded-full border-8 border-muted transition group-aria-checked:translate-x-4.5 group-aria-checked:border-on-accent"
        />
      </span>
    </button>
    <p :id="note" aria-live="polite" class="text-sm" :class="push.problem ? 'text-danger' : 'text-muted'">
      {{ push.obstacle || push.problem || 'For invitations, your turn, a near deadline and a game’s start and end.' }}
    </p>
  </div>
</template>
