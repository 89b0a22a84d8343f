<script setup lang="ts">
import { onBeforeUnmount, onMounted, useId, useTemplateRef } from 'vue'

defineProps<{ title?: string }>()
const emit = defineEmits<{ close: [] }>()
const dialog = useTemplateRef('dialog')
const heading = useId()

onMounted(() => dialog.value?.showModal())
// Closing, unlike removal, gives the focus back to where it was.
onBeforeUnmount(() => dialog.value?.close())
</script>

<template>
  <dialog
    ref="dialog"
    :aria-labelledby="heading"
    class="panel m-auto w-[min(28rem,calc(100vw-2rem))] animate-rise text-ink shadow-2xl backdrop:bg-black/50 has-[dialog[open]]:opacity-0"
    @close="emit('close')"
    @mousedown.self="emit('close')"
  >
    <div class="p-6">
      <slot name="picture" />
      <h2 :id="heading" class="mb-2 font-display text-2xl font-bold">
        <slot name="title">{{ title }}</slot>
      </h2>
      <slot />
    </div>
  </dialog>
</template>
