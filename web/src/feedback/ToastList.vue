<script lang="ts">
import { onScopeDispose, ref } from 'vue'
import { type Toast, useToasts } from './toasts'

/** A modal dialog may have a list of its own. Only the newest list shows the toasts. */
const lists = ref(0)
</script>

<script setup lang="ts">
const toasts = useToasts()
const depth = ++lists.value
onScopeDispose(() => lists.value--)

function retry(toast: Toast) {
  toasts.dismiss(toast)
  toast.retry?.()
}
</script>

<template>
  <div v-if="depth === lists" class="pointer-events-none fixed inset-x-3 bottom-3 z-50 flex flex-col items-end gap-2">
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
