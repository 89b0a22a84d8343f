<script setup lang="ts">
import { onScopeDispose, ref, watch } from 'vue'
import MessageText from './MessageText.vue'
import { useTalk } from './talk'

const SHOWN_MS = 6000

const talk = useTalk()
const fresh = ref(false)
let timer: ReturnType<typeof setTimeout> | undefined

watch(
  () => talk.news,
  (news, before) => {
    // A removal leaves older messages behind, which are no news.
    fresh.value = news.some((message) => !before.includes(message))
    clearTimeout(timer)
    timer = setTimeout(() => (fresh.value = false), SHOWN_MS)
  },
)
onScopeDispose(() => clearTimeout(timer))
</script>

<template>
  <MessageText
    v-if="fresh && talk.unread"
    :message="talk.news.at(-1)!"
    class="pointer-events-none truncate rounded-lg bg-line px-2 text-xs/4.5 lg:hidden"
    aria-hidden="true"
    data-preview
  />
</template>
