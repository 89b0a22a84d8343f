<script setup lang="ts">
import { defineAsyncComponent, ref } from 'vue'
import { useToasts } from '@/app/toasts'

defineProps<{ gameId: string }>()
const toasts = useToasts()
const open = ref(false)
const ShuffleCheck = defineAsyncComponent(() =>
  import('./ShuffleCheck.vue').catch((error) => {
    toasts.show('The check could not be loaded.', () => location.reload())
    throw error
  }),
)
</script>

<template>
  <button class="mt-2 -mb-3 min-h-8 px-3 text-sm text-muted underline hover:text-ink" @click="open = true">
    Check the shuffle
  </button>
  <ShuffleCheck v-if="open" :game-id="gameId" @close="open = false" />
</template>
