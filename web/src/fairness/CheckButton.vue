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
const open = ref(false)

useLoading(async () => (randomness.value = randomnessIn((await recordings.of(gameId)).updates))).load()
</script>

<template>
  <!-- Room is kept for this button, so that the buttons above do not move when it appears. -->
  <div class="mt-2 -mb-3 h-8">
    <button v-if="randomness" class="h-full px-3 text-sm text-muted underline hover:text-ink" @click="open = true">
      Check the {{ randomness }}
    </button>
    <ShuffleCheck v-if="randomness && open" :game-id="gameId" :randomness="randomness" @close="open = false" />
  </div>
</template>
