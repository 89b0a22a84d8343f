<script setup lang="ts">
import { ref, shallowRef, watch } from 'vue'
import { useLoading } from '@/feedback/loading'
import type { View } from '@/history/recording'
import type { Timeline } from '@/history/timeline'
import { viewsOf } from '@/history/views'
import type { Screen } from '@/games/screen'
import { useReview } from '@/teaching/review'
import { describe } from '@/words/narration'
import type { Bookmark } from './bookmark'
import ReplayTable from './ReplayTable.vue'

const { gameId, screen, from } = defineProps<{
  gameId: string
  screen: Screen
  from: Bookmark
  ownSeat: number | null
}>()
const load = viewsOf(gameId, (event, before, together) => describe(event, before, screen, together))
const shown = shallowRef<{ view: View; timeline: Timeline } | null>(null)
/** The view that is being loaded. */
const awaited = ref<View | null>(null)

const { load: show, trouble } = useLoading(async (view: View) => {
  const timeline = await load(view)
  if (awaited.value === view) shown.value = { view, timeline }
})

async function choose(view: View) {
  awaited.value = view
  await show(view)
  if (awaited.value === view) awaited.value = null
}

const reviewed = ref<number | null>(null)
const review = useReview(gameId, reviewed, screen, load)
// A review is about what its seat knew, so the table shows that.
watch(reviewed, (seat) => seat !== null && choose(seat))
watch(
  () => from,
  ({ view, review: seat }) => {
    reviewed.value = seat ?? null
    choose(view)
  },
  { immediate: true },
)
</script>

<template>
  <ReplayTable
    v-if="shown"
    v-bind="shown"
    v-model:reviewed="reviewed"
    :review="review"
    :own-seat="ownSeat"
    :awaited="awaited"
    :screen="screen"
    :from="from"
    @choose="choose"
  />
  <main v-else class="felt rim grid flex-1 place-items-center p-4">
    <p v-if="awaited !== null" role="status" class="flex items-center gap-3">
      <span class="spinner" />{{ trouble ?? 'Loading the replay…' }}
    </p>
    <button v-else class="button button-gold" @click="choose(from.view)">Load the replay again</button>
  </main>
</template>
