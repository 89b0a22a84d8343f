<script setup lang="ts">
import { computed } from 'vue'
import { useTable } from '@/table/context'
import { nameAt } from '@/words/names'
import { counted, plain } from '@/words/sentence'
import SentenceText from '@/words/SentenceText.vue'
import ChancesChart from './ChancesChart.vue'
import { type Decision, estimateInWords, estimateOf, type ReviewState } from './review'
import { teacherOf } from './wording'

const { review } = defineProps<{ review: ReviewState; step: number }>()
const seat = defineModel<number | null>({ required: true })
defineEmits<{ go: [decision: Decision] }>()
const { settled } = useTable()
const { decisions, differences, progress, trouble, stopped } = review
const teacher = teacherOf(settled.value.kind)

const summary = computed(() => {
  if (progress.value < 1) return `Reviewing… ${Math.floor(progress.value * 100)}%`
  const failed = decisions.value.filter(({ move }) => move.failed).length
  const compared = decisions.value.length - failed
  const rest = failed ? ` It failed on ${counted(failed, 'decision')}.` : ''
  if (!compared) return failed ? `${teacher} failed on every decision.` : 'This player had no choice to make.'
  return `${teacher} agrees with ${compared - differences.value.length} of ${counted(compared, 'decision')}.${rest}`
})
</script>

<template>
  <section aria-label="Review" class="panel flex scroll-mb-2 flex-col lg:mb-(--talk-room) lg:min-h-28">
    <div class="flex items-center gap-2 border-b border-line py-1 pr-1 pl-4">
      <h2 class="font-display text-lg font-bold">Review</h2>
      <select v-model="seat" aria-label="Player to review" class="field h-8 min-w-0 grow truncate px-2 text-sm">
        <option v-for="each in settled.seats" :key="each.seat" :value="each.seat">
          {{ plain([nameAt(settled.seats, each.seat)]) }}
        </option>
      </select>
      <button class="button button-quiet min-h-9" aria-label="Close the review" @click="seat = null">✕</button>
    </div>
    <div class="relative h-96 overflow-y-auto rounded-b-2xl py-2 text-sm lg:h-auto lg:grow lg:basis-0" tabindex="0">
      <ChancesChart
        v-if="decisions.some(estimateOf)"
        :decisions="decisions"
        :step="step"
        :progress="progress"
        class="px-4 pb-1.5"
        @go="$emit('go', $event)"
      />
      <p class="flex items-center gap-2 px-4 pb-1.5 font-semibold" :aria-busy="progress < 1 && !trouble" role="status">
        <span v-if="progress < 1 && !stopped" class="spinner" />{{ trouble ?? summary }}
      </p>
      <ol aria-label="Differences">
        <li v-for="decision in differences" :key="decision.number" class="border-t border-line/70">
          <button
            class="grid w-full grid-cols-[auto_minmax(0,1fr)] gap-x-2 px-4 py-1.5 text-left -outline-offset-2 hover:bg-accent/6 aria-[current]:bg-accent/12"
            :aria-current="decision.step === step ? 'step' : undefined"
            @click="$emit('go', decision)"
          >
            <span class="col-span-2 text-xs text-muted">
              {{ [`Decision ${decision.number}`, estimateInWords(decision)].filter(Boolean).join(' · ') }}
            </span>
            <span class="text-muted">Chose</span>
            <SentenceText :sentence="decision.played" />
            <span class="text-muted">{{ teacher }}</span>
            <SentenceText :sentence="decision.instead!" class="font-semibold" />
          </button>
        </li>
      </ol>
      <p v-if="decisions.length" class="border-t border-line/70 px-4 pt-2 text-xs text-muted">
        The bot saw only what this player knew then, and a different move need not be a mistake.
        {{
          decisions.some(estimateOf)
            ? 'The chart is a rough estimate; its dots mark the differences.'
            : 'The chances could not be estimated in this game.'
        }}
      </p>
    </div>
  </section>
</template>
