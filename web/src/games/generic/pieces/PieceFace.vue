<script setup lang="ts">
import { computed } from 'vue'
import PlayingCard from '@/cards/PlayingCard.vue'
import { inkOn, markTexts, type Piece, spokenName } from '../model/pieces'
import { formatValue, humanize } from '../model/wording'
import DieFace from './DieFace.vue'

/** The piece is as wide as its class says, and its lettering grows with it. */
const { piece } = defineProps<{ piece: Piece }>()
const name = computed(() => humanize(piece.face ?? ''))
const longestWord = computed(() => Math.max(...name.value.split(' ').map((word) => word.length), 1))
const printed = computed(() => Object.entries(piece.values).filter(([key]) => !/^colou?r$/.test(key)))
const colours = computed(() => ({ backgroundColor: piece.colour, color: inkOn(piece.colour) }))
const marks = computed(() => markTexts(piece))
const notes = computed(() =>
  Object.entries(piece.state)
    .filter(([key, value]) => value !== false && value !== null && !(piece.shape === 'die' && key === 'value'))
    .map(([key, value]) => (value === true ? humanize(key) : formatValue(key === 'value' ? value : { [key]: value }))),
)
</script>

<template>
  <div
    role="img"
    :aria-label="spokenName(piece)"
    :title="spokenName(piece)"
    class="@container relative leading-tight forced-color-adjust-none select-none"
    :class="piece.shape === 'die' || piece.shape === 'token' ? 'aspect-square' : 'card-shape'"
  >
    <PlayingCard v-if="piece.shape === 'card'" :face="piece.face" aria-hidden="true" />
    <DieFace
      v-else-if="piece.shape === 'die'"
      :key="String(piece.state.value)"
      :value="piece.state.value"
      :covered="piece.face === null"
      class="tumbling drop-shadow-[0_2px_2px_#00000066]"
    />
    <div
      v-else-if="piece.shape === 'token'"
      class="grid size-full place-content-center rounded-full border-[6cqw] border-dashed border-chalk/85 font-bold shadow-[0_0_0_1px_#00000055,0_2px_3px_#00000066]"
      :style="{ ...colours, fontSize: `${Math.min(46, 115 / Math.min(name.length || 1, 6))}cqw` }"
    >
      {{ name.length > 6 ? name.slice(0, 4) + '.' : name }}
    </div>
    <div
      v-else
      class="card-shape flex flex-col overflow-hidden border-[4cqw] border-[#fffdf8] bg-[#fffdf8] text-[#20212b] shadow-[0_0_0_1px_#00000026,0_2px_6px_#00000055]"
    >
      <div
        class="grid min-h-[38cqw] grow justify-center rounded-[4cqw] text-center font-display font-bold"
        :class="marks.length && piece.face ? 'content-start' : 'content-center'"
        :style="{ ...colours, fontSize: `${Math.min(44, 140 / longestWord)}cqw` }"
      >
        <template v-if="piece.face !== null">{{ name }}</template>
        <span v-else class="size-[42cqw] rotate-45 border-[7cqw] border-double border-gold" />
      </div>
      <p
        v-for="[key, value] in printed"
        :key="key"
        class="flex flex-wrap justify-between gap-x-[4cqw] px-[3cqw] pt-[2cqw] text-[15cqw]"
      >
        <span>{{ humanize(key) }}</span>
        <b>{{ formatValue(value) }}</b>
      </p>
    </div>
    <p
      v-if="notes.length"
      class="absolute -inset-x-[4cqw] -top-[9cqw] truncate rounded-full bg-gold text-center text-[max(15cqw,0.55rem)] font-bold text-coal shadow"
    >
      {{ notes.join(', ') }}
    </p>
    <div
      v-if="marks.length"
      class="absolute inset-x-0 bottom-0 divide-y divide-coal/30 overflow-hidden rounded-[6cqw] bg-gold text-center text-[max(17cqw,0.625rem)] leading-[1.1] font-bold text-coal"
      :class="piece.face ? 'max-h-[62%]' : 'max-h-full'"
    >
      <p v-for="mark in marks" :key="mark" class="px-px wrap-anywhere">{{ mark }}</p>
    </div>
  </div>
</template>

<style scoped>
.tumbling {
  animation: tumble 0.35s ease-out;
}

@keyframes tumble {
  from {
    rotate: -120deg;
  }
}

/* A copy in flight is new to the page, but has not been rolled. */
[data-flying] .tumbling {
  animation: none;
}
</style>
