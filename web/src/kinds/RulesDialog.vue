<script setup lang="ts">
import { onMounted, onScopeDispose, ref, useTemplateRef } from 'vue'
import ModalDialog from '@/controls/ModalDialog.vue'
import type { Kind } from '@/protocol'
import CardText from '@/words/CardText.vue'

defineProps<{ kind: Pick<Kind, 'title' | 'text'> }>()
defineEmits<{ close: [] }>()
const page = useTemplateRef('page')
const end = useTemplateRef('end')

/** Phones hide their scroll bars, and a text that is cut between two paragraphs looks complete. */
const hasMore = ref(false)
const observer = new IntersectionObserver((changes) => (hasMore.value = !changes.at(-1)?.isIntersecting))
onMounted(() => end.value && observer.observe(end.value))
onScopeDispose(() => observer.disconnect())

function readOn() {
  page.value?.scrollBy({ top: page.value.clientHeight * 0.8 })
}
</script>

<template>
  <ModalDialog :title="`How to play ${kind.title}`" @close="$emit('close')">
    <div
      ref="page"
      class="max-h-[calc(100dvh-13rem)] overflow-y-auto leading-relaxed motion-safe:scroll-smooth"
      :class="{ 'mask-b-from-[calc(100%-3rem)]': hasMore }"
      tabindex="0"
    >
      <p v-for="paragraph in kind.text.split(/\n\s*\n/)" :key="paragraph" class="not-first:mt-3">
        <CardText :text="paragraph" />
      </p>
      <div ref="end" class="h-1" />
    </div>
    <div class="mt-4 flex justify-between">
      <button v-if="hasMore" class="button" @click="readOn">Read on <span aria-hidden="true">↓</span></button>
      <button class="button button-main ml-auto" autofocus @click="$emit('close')">Got it</button>
    </div>
  </ModalDialog>
</template>
