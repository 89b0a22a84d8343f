<script setup lang="ts">
import { ref } from 'vue'
import { useLoading } from '@/app/loading'
import { onDemand } from '@/app/onDemand'
import { useWholeRecording } from '@/replay/recording'
import { type Luck, luckIn } from './luck'

const ShuffleCheck = onDemand('The check', () => import('./ShuffleCheck.vue'))

const { gameId } = defineProps<{ gameId: string }>()
const recordings = useWholeRecording()
const luck = ref<Luck | null>(null)
const open = ref(false)

useLoading(async () => (luck.value = luckIn((await recordings.of(gameId)).updates))).load()
</script>

<template>
  <!-- Its room is kept, so that the buttons above do not move when it appears. -->
  <div class="mt-2 -mb-3 h-8">
    <button v-if="luck" class="h-full px-3 text-sm text-muted underline hover:text-ink" @click="open = true">
      Check the {{ luck }}
    </button>
    <ShuffleCheck v-if="luck && open" :game-id="gameId" :luck="luck" @close="open = false" />
  </div>
</template>
