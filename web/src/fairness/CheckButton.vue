<script setup lang="ts">
import { ref } from 'vue'
import { lazyComponent } from '@/feedback/lazyComponent'
import { useLoading } from '@/feedback/loading'
import { useWholeRecording } from '@/history/recording'
import { type Randomness, randomnessIn } from './randomness'

const ShuffleCheck = lazyComponent('The check', () => import('./ShuffleCheck.vue'))

const { gameId } = defineProps<{ gameId: string }>()
const recordings = useWholeRecording()
const randomness = ref<Randomness | null>(null)
const isKnown = ref(false)
const open = ref(false)

useLoading(async () => {
  randomness.value = randomnessIn((await recordings.of(gameId)).updates)
  isKnown.value = true
}).load()
</script>

<template>
  <!-- Room is kept for this button, so that neither the slot’s nor those above move when it appears. -->
  <div class="-mx-4 mt-2 -mb-3 grid h-8 auto-cols-fr grid-flow-col justify-items-center whitespace-nowrap">
    <slot />
    <button v-if="randomness" class="h-full px-2 text-sm text-muted underline hover:text-ink" @click="open = true">
      Check the {{ randomness }}
    </button>
    <span v-else-if="!isKnown" />
    <ShuffleCheck v-if="randomness && open" :game-id="gameId" :randomness="randomness" @close="open = false" />
  </div>
</template>
