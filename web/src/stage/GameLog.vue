<script setup lang="ts">
import type { Entry } from '@/history/log'
import type { Screen } from '@/games/screen'
import SentenceText from '@/words/SentenceText.vue'

/**
 * `earlier` says that the log ends before the present. `delayed` says that older entries could not be fetched, and are
 * being asked for again.
 */
const props = defineProps<{
  screen: Screen
  entries: Entry[]
  hasMore: boolean
  loading?: boolean
  earlier?: boolean
  delayed?: boolean
}>()
defineEmits<{ more: [] }>()

const title = (props.screen.logTitle ?? 'Game log') + (props.earlier ? ' until then' : '')
const clock = new Intl.DateTimeFormat(undefined, { timeStyle: 'medium', hourCycle: 'h23' })
const calendar = new Intl.DateTimeFormat(undefined, { day: 'numeric', month: 'short' })

/** A game that is played over days needs the day of an older entry more than its second. */
function when(at: string): string {
  const date = new Date(at)
  return (date.toDateString() === new Date().toDateString() ? clock : calendar).format(date)
}
</script>

<template>
  <!-- The game's page lays talk over the foot of this column, and says how much room that takes. -->
  <section class="panel flex h-80 flex-col lg:mb-(--talk-room) lg:h-auto lg:min-h-28" :aria-label="title">
    <h2 class="border-b border-line px-4 py-2.5 font-display text-lg font-bold">{{ title }}</h2>
    <div class="relative grow basis-0 overflow-y-auto rounded-b-2xl px-4 py-2 text-sm" tabindex="0">
      <ol>
        <li
          v-for="(entry, index) in entries.toReversed()"
          :key="entry.key"
          class="flex items-baseline gap-2.5 py-0.5"
          :class="{ 'mt-1.5 border-t border-line/70 pt-2': index > 0 && entries.at(-index)?.version !== entry.version }"
        >
          <time :datetime="entry.at" class="shrink-0 text-xs text-muted tabular-nums">
            {{ when(entry.at) }}
          </time>
          <SentenceText :sentence="entry.sentence" class="min-w-0" />
        </li>
      </ol>
      <p v-if="delayed" class="py-2 text-muted">Earlier entries will be here as soon as the server sends them.</p>
      <p v-else-if="loading" class="py-2 text-muted">Loading…</p>
      <button v-else-if="hasMore" class="button my-2 w-full" @click="$emit('more')">Load earlier entries</button>
    </div>
  </section>
</template>
