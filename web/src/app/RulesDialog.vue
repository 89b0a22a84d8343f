<script setup lang="ts">
import type { Kind } from '@/protocol'
import ModalDialog from './ModalDialog.vue'

defineProps<{ kind: Pick<Kind, 'title' | 'text'> }>()
defineEmits<{ close: [] }>()
</script>

<template>
  <ModalDialog :title="`How to play ${kind.title}`" @close="$emit('close')">
    <div class="max-h-[60dvh] space-y-3 overflow-y-auto leading-relaxed" tabindex="0">
      <p v-for="paragraph in kind.text.split(/\n\s*\n/)" :key="paragraph">{{ paragraph }}</p>
    </div>
    <div class="mt-5 text-right">
      <button class="button button-main" autofocus @click="$emit('close')">Got it</button>
    </div>
  </ModalDialog>
</template>
