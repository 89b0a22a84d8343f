<script setup lang="ts">
import { type Toast, useToasts } from './toasts'

const toasts = useToasts()

function retry(toast: Toast) {
  toasts.dismiss(toast)
  toast.retry?.()
}
</script>

<template>
  <div class="pointer-events-none fixed inset-x-3 bottom-3 z-50 flex flex-col items-end gap-2">
    <div
      v-for="toast in toasts.toasts"
      :key="toast.message"
      role="alert"
      class="panel pointer-events-auto flex max-w-md animate-rise items-center gap-2 border-l-4 border-l-danger py-2 pr-1 pl-4 shadow-xl"
    >
      <p class="min-w-0 wrap-anywhere">{{ toast.message }}</p>
      <button v-if="toast.retry" class="button" @click="retry(toast)">Retry</button>
      <button class="button button-quiet" aria-label="Dismiss" @click="toasts.dismiss(toast)">✕</button>
    </div>
  </div>
</template>
