<script setup lang="ts">
import { computed } from 'vue'
import SentenceText from '@/words/SentenceText.vue'
import { isBlank, textOf } from './model/badges'
import { filled, paint } from './model/colours'
import type { Plaque } from './model/layout'
import { hasDice } from './model/pieces'
import { formatValue } from './model/wording'
import ChipHeap from './pieces/ChipHeap.vue'
import { useScene } from './scene'
import ValuePlaque from './ValuePlaque.vue'

/** More tokens than this are not counted at a glance, so they are drawn as a number. */
const MOST_TOKENS = 12

const { plaque } = defineProps<{ plaque: Plaque }>()
const { rules, snapshot } = useScene()

const draw = computed(() => plaque.look.draw)
const text = computed(() => textOf(plaque, rules, snapshot.value))
const amount = computed(() => (typeof plaque.value === 'number' ? plaque.value : undefined))
const tokens = computed(() => Math.max(plaque.look.most ?? 0, Math.ceil(amount.value ?? 0)))

const heaps = computed(() => {
  const { value, owner, label, look } = plaque
  const labels = look.labels ?? [owner === null ? label : '']
  const amounts = [value].flat().filter((each) => typeof each === 'number')
  return amounts.map((chips, at) => {
    const isNumbered = at >= labels.length - 1 && amounts.length > labels.length
    return { chips, label: `${labels[at] ?? labels.at(-1) ?? ''}${isNumbered ? ` ${at - labels.length + 2}` : ''}` }
  })
})
const about = computed(() => `variable:${plaque.declaredAs}`)
</script>

<template>
  <template v-if="draw === 'chips'">
    <template v-for="({ chips, label }, at) in heaps" :key="at">
      <ChipHeap v-if="chips" :chips="chips" :label="label" :meaning="label || plaque.label" :data-about="about" />
    </template>
  </template>
  <template v-else-if="draw === 'note' || draw === 'headline'">
    <p
      v-if="amount !== undefined || !isBlank(plaque.value)"
      :data-about="about"
      class="relative max-w-[min(100%,24rem)] text-center wrap-anywhere"
      :class="
        draw === 'note' || plaque.owner !== null
          ? 'line-clamp-2 text-xs'
          : 'line-clamp-2 rounded-2xl bg-felt px-2 font-display text-3xl leading-tight font-bold text-gold shadow-[0_0_10px_4px_var(--color-felt)]'
      "
    >
      <SentenceText
        :sentence="text ?? [`${plaque.label}: ${formatValue(plaque.value, plaque.declaredAs, snapshot.seats)}`]"
      />
    </p>
  </template>
  <p
    v-else-if="draw === 'tokens' && amount !== undefined && tokens <= MOST_TOKENS"
    role="img"
    :aria-label="`${plaque.label}: ${amount}`"
    :data-about="about"
    class="flex max-w-full flex-wrap items-center justify-center gap-0.5 rounded-xl bg-black/25 py-0.5 pr-1 pl-2.5 text-xs"
  >
    <bdi class="short-label">{{ plaque.label }}</bdi>
    <b class="mx-0.5 text-sm text-gold tabular-nums">{{ amount }}</b>
    <span class="flex flex-wrap gap-0.5">
      <span
        v-for="number in tokens"
        :key="number"
        translate="no"
        class="size-4 rounded-full border text-center text-[0.625rem] leading-3.5 font-bold forced-color-adjust-none"
        :class="number > amount ? 'border-dashed border-chalk/40' : 'border-chalk/80'"
        :style="number > amount ? {} : filled(paint(plaque.look.colour ?? 'gold')!)"
      >
        {{ number > amount ? '' : plaque.look.symbol }}
      </span>
    </span>
  </p>
  <span
    v-else-if="plaque.owner !== null && (text || amount !== undefined)"
    role="group"
    :aria-label="plaque.label"
    :data-about="about"
    class="flex max-w-full items-baseline gap-1 wrap-anywhere"
  >
    <SentenceText v-if="text" :sentence="text" class="line-clamp-2" />
    <template v-else>
      <bdi aria-hidden="true" class="short-label">{{ plaque.look.symbol ?? plaque.label }}</bdi>
      <b class="amount shrink-0 text-sm leading-none text-gold tabular-nums">{{
        formatValue(amount, plaque.declaredAs, snapshot.seats)
      }}</b>
    </template>
  </span>
  <ValuePlaque v-else :plaque="plaque" :text="text" :dice="hasDice(rules)" :data-about="about" />
</template>
