<script setup lang="ts">
import { computed } from 'vue'
import { useTable } from '@/table/context'
import { say } from '@/words/sentence'
import SentenceText from '@/words/SentenceText.vue'
import type { Decision, ReviewState } from './review'
import { teacherOf } from './wording'

/** What the review says of this step. It lies on the felt, since on a phone the review's list is out of sight. */
const { review, step, decision } = defineProps<{ review: ReviewState; step: number; decision?: Decision }>()
const emit = defineEmits<{ go: [decision: Decision] }>()
const teacher = teacherOf(useTable().settled.value.kind)
const { differences } = review

const ways = computed(() => [
  { label: 'Previous difference', sign: '‹', to: differences.value.findLast((each) => each.step < step) },
  { label: 'Next difference', sign: '›', to: differences.value.find((each) => each.step > step) },
])
const verdict = computed(() => {
  if (decision?.instead) return say`${teacher}: ${decision.instead}`
  return decision?.move.failed ? say`${teacher} failed here` : say`${teacher} agrees`
})
</script>

<template>
  <div
    class="review-line flex min-h-12 items-center gap-1 bg-black/25 px-1.5 py-0.5 text-center text-sm leading-tight sm:px-4"
  >
    <button
      v-for="({ label, sign, to }, index) in ways"
      :key="label"
      class="button size-9 min-h-0 rounded-full border-transparent px-0 text-2xl"
      :class="{ 'order-last': index }"
      :aria-label="label"
      :title="label"
      :aria-disabled="!to"
      @click="to && emit('go', to)"
    >
      {{ sign }}
    </button>
    <p role="status" class="min-w-0 grow wrap-anywhere *:line-clamp-2">
      <template v-if="decision">
        <SentenceText :sentence="say`Chose: ${decision.played}`" />
        <SentenceText :sentence="verdict" :class="{ 'font-semibold text-advice': decision.instead }" />
      </template>
      <template v-else-if="differences.length"
        >The arrows go to where {{ teacher }} would have played otherwise</template
      >
      <template v-else>No difference {{ review.progress.value < 1 ? 'so far' : 'to show' }}</template>
    </p>
  </div>
</template>

<style>
.review-line ~ * {
  --window-height: calc(100svh - 3rem);
}
</style>
