<script setup lang="ts">
import { computed } from 'vue'
import { filled } from '../model/colours'
import { drawnAs, ruledOut, signOf } from '../model/marks'
import { isSquare, type Piece } from '../model/pieces'

/** A piece's marks, laid over it. What is known of a hidden card is part of its back, and not drawn here. */
const { piece } = defineProps<{ piece: Piece }>()
const tags = computed(() => drawnAs(piece.marks, 'tag'))
const dots = computed(() => tags.value.filter(({ symbol }) => symbol || isSquare(piece.shape)))
const labels = computed(() => tags.value.filter((mark) => !dots.value.includes(mark)))
const known = computed(() =>
  piece.face === null && piece.shape === 'printed' ? [] : drawnAs(piece.marks, 'known').flatMap(({ values }) => values),
)
const excluded = computed(() => ruledOut(piece.marks))
const about = (draw: 'known' | 'ruled_out') => `mark:${drawnAs(piece.marks, draw)[0]?.name}`
</script>

<template>
  <span translate="no" class="absolute -top-[6cqw] -right-[6cqw] flex gap-px">
    <b
      v-for="{ name, symbol } in dots"
      :key="name"
      :data-about="`mark:${name}`"
      class="h-[34cqw] min-w-[34cqw] rounded-full bg-chalk text-center text-[30cqw] leading-[32cqw] text-coal ring-1 ring-coal"
    >
      {{ symbol }}
    </b>
  </span>
  <div
    class="absolute inset-x-0 bottom-0 overflow-hidden rounded-b-[6cqw] text-center text-[max(19cqw,0.625rem)] leading-[1.15] font-bold text-coal"
    :class="piece.face === null ? 'max-h-full' : 'max-h-[58%]'"
  >
    <p v-for="{ name, text } in labels" :key="name" :data-about="`mark:${name}`" class="bg-gold px-px wrap-anywhere">
      <bdi>{{ text }}</bdi>
    </p>
    <p
      v-if="known.length || excluded.length"
      translate="no"
      class="flex flex-wrap justify-center gap-x-px bg-[#fffdf8] p-px"
    >
      <span
        v-for="value in known"
        :key="value.title"
        :data-about="about('known')"
        class="min-w-[1.15em] rounded-full ring-1 ring-coal/50"
        :style="filled(value.colour ?? '#14151c')"
      >
        {{ signOf(value) }}
      </span>
      <s v-for="value in excluded" :key="value.title" :data-about="about('ruled_out')" class="struck">
        <span v-if="value.colour" class="outlined" :style="{ color: value.colour }">{{ signOf(value) }}</span>
        <template v-else>{{ signOf(value) }}</template>
      </s>
    </p>
  </div>
</template>

<style scoped>
.struck {
  position: relative;
  min-width: 0.9em;
  color: #14151c;
  text-decoration: none;

  &::after {
    content: '';
    position: absolute;
    inset: 50% -15% auto;
    height: 1.5px;
    rotate: -50deg;
    background: #c22430;
  }
}

/* Pale, so that the stroke shows across a red or a dark sign. */
.outlined {
  opacity: 0.45;
  -webkit-text-stroke: 0.5px #14151c;
}
</style>
