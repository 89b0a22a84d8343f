<script setup lang="ts">
import { type Component, onErrorCaptured, onMounted, onScopeDispose, ref, shallowRef, useTemplateRef } from 'vue'
import ModalDialog from '@/controls/ModalDialog.vue'
import type { Kind } from '@/protocol'
import CardText from '@/words/CardText.vue'
import { formatSpan } from '@/words/deadlines'
import { passagesOf } from './passages'

const { kind } = defineProps<{ kind: string; about: Pick<Kind, 'title' | 'text'>; moveSeconds?: number }>()
defineEmits<{ close: [] }>()
const page = useTemplateRef('page')
const end = useTemplateRef('end')

/** Undefined while it loads. Null if it cannot be had or drawn: the text then stands alone. */
const picture = shallowRef<Component | null>()
import('./sample')
  .then(({ loadPicture }) => loadPicture(kind))
  .catch(() => null)
  .then((loaded) => (picture.value = loaded))
onErrorCaptured(() => void (picture.value = null))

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
  <ModalDialog
    :title="`How to play ${about.title}`"
    class="max-sm:max-w-none max-sm:w-[calc(100vw-1rem)] max-sm:*:first:p-4"
    :class="{ 'sm:w-xl lg:w-6xl': picture !== null }"
    @close="$emit('close')"
  >
    <div
      ref="page"
      class="max-h-[calc(100dvh-13rem)] overflow-y-auto motion-safe:scroll-smooth"
      :class="{ 'mask-b-from-[calc(100%-3rem)]': hasMore }"
      tabindex="0"
    >
      <div
        class="grid grid-cols-1 gap-x-8 gap-y-4"
        :class="{ 'lg:grid-cols-[minmax(0,4fr)_minmax(0,3fr)]': picture !== null }"
      >
        <component :is="picture" v-if="picture" />
        <div v-else-if="picture === undefined" class="felt grid h-[40svh] place-items-center rounded-2xl lg:h-[58svh]">
          <span class="spinner" />
        </div>
        <div class="space-y-3 leading-relaxed wrap-anywhere">
          <p v-if="moveSeconds" class="rounded-lg border border-gold px-3 py-2 text-sm">
            This is a slow game. You have {{ formatSpan(moveSeconds) }} for each move, in place of any shorter time in
            these rules, and lose if you miss the deadline. You can close the page between moves.
          </p>
          <template v-for="(passage, index) in passagesOf(about.text)" :key="index">
            <p v-if="typeof passage === 'string'"><CardText :text="passage" /></p>
            <ol v-else class="list-decimal space-y-1.5 pl-8 marker:font-semibold">
              <li v-for="{ number, text } in passage" :key="text" :value="number"><CardText :text="text" /></li>
            </ol>
          </template>
        </div>
      </div>
      <div ref="end" class="h-1" />
    </div>
    <div class="mt-4 flex justify-between">
      <button v-if="hasMore" class="button" @click="readOn">Read on <span aria-hidden="true">↓</span></button>
      <button class="button button-main ml-auto" autofocus @click="$emit('close')">Got it</button>
    </div>
  </ModalDialog>
</template>
