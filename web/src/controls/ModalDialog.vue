<script setup lang="ts">
import { onBeforeUnmount, onMounted, useId, useTemplateRef } from 'vue'
import { useTaps } from './taps'
import TapShield from './TapShield.vue'

defineProps<{ title?: string }>()
const emit = defineEmits<{ close: [] }>()
const dialog = useTemplateRef('dialog')
const heading = useId()
const taps = useTaps()

onMounted(() => dialog.value?.showModal())
onMounted(taps.shield)
onBeforeUnmount(taps.shield)
// Closing, unlike removal, gives the focus back to where it was.
onBeforeUnmount(() => dialog.value?.close())
</script>

<template>
  <dialog
    ref="dialog"
    :aria-labelledby="heading"
    class="panel m-auto w-[min(28rem,calc(100vw-2rem))] animate-rise-dialog whitespace-normal text-ink shadow-2xl [--focus:initial] backdrop:bg-black/50 has-[dialog[open]]:opacity-0"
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
    <!-- The page's own shield lies beneath a modal dialog. -->
    <TapShield />
  </dialog>
</template>
