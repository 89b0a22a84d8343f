<script setup lang="ts">
import ModalDialog from '@/controls/ModalDialog.vue'
import type { Question } from './questions'

defineProps<{ question: Question }>()
defineEmits<{ answer: [choice: string | null] }>()
</script>

<template>
  <ModalDialog :title="question.title" class="wrap-break-word" @close="$emit('answer', null)">
    <p class="text-muted">{{ question.text }}</p>
    <div class="mt-6 flex flex-wrap justify-end gap-2">
      <button class="button" @click="$emit('answer', null)">{{ question.cancel }}</button>
      <button
        v-for="choice in question.choices"
        :key="choice"
        class="button"
        :class="{ 'button-main': choice === question.choices.at(-1) }"
        @click="$emit('answer', choice)"
      >
        {{ choice }}
      </button>
    </div>
  </ModalDialog>
</template>
