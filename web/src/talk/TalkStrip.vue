<script setup lang="ts">
import { computed, useTemplateRef, watchEffect } from 'vue'
import MessageText from './MessageText.vue'
import { useTalk } from './talk'
import { useViewport } from './viewport'

/** So many messages always fit. If more are unread, some were missed, and the mark stays. */
const SURELY_SHOWN = 2

defineEmits<{ write: [] }>()
const talk = useTalk()
const viewport = useViewport()
const strip = useTemplateRef('strip')
const prompt = computed(() => {
  if (talk.target?.can_write) return `Write to: ${talk.target.label}`
  return talk.choices.some(({ can_write }) => can_write) ? 'Choose where to write…' : talk.closed || 'Write…'
})

watchEffect(
  () => {
    const inSight = !viewport.wide && !viewport.hidden && viewport.height && strip.value?.offsetHeight
    if (inSight && talk.unread && talk.unread <= SURELY_SHOWN) talk.markRead()
  },
  { flush: 'post' },
)
</script>

<template>
  <section ref="strip" aria-label="Last messages" class="panel flex h-30 flex-col gap-0.5 p-1 lg:hidden short:hidden">
    <!-- A message that does not fit whole wraps into a second column, out of sight. -->
    <div class="flex min-h-0 grow flex-col-reverse flex-wrap gap-x-4 overflow-clip px-2 text-sm/4.5">
      <MessageText
        v-for="message in talk.messages.slice(-4).reverse()"
        :key="message.id"
        :message="message"
        class="line-clamp-2 w-full"
      />
      <p v-if="!talk.messages.length" class="m-auto text-muted">Nobody has said anything yet.</p>
    </div>
    <button class="field h-9 shrink-0 truncate rounded-xl text-left text-sm text-muted" @click="$emit('write')">
      {{ prompt }}
    </button>
  </section>
</template>
