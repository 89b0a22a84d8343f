<script setup lang="ts">
import { computed } from 'vue'
import { useTable } from '@/table/context'
import { optionsOf, varsOf } from './model/variables'
import { earlierWords, refereeWords } from './model/wording'

const { settled } = useTable()
const vars = computed(() => varsOf(settled.value))
const words = computed(() => {
  if (vars.value.said) return refereeWords(vars.value.said)
  return ['Black begins.', `White gets ${optionsOf(settled.value).komi} komi.`]
})
/** A quick reply or a refused try would otherwise wipe out a capture or a warning before it has been read. */
const earlier = computed(() => earlierWords(vars.value))
</script>

<template>
  <section
    aria-label="The referee says"
    class="rounded-xl bg-[#fbf5e4] px-3 py-1.5 text-coal shadow-md forced-colors:outline md:min-h-27 md:px-4 md:py-2.5"
  >
    <h2 class="flex justify-between text-xs font-semibold tracking-wide text-[#6d5636] uppercase max-md:sr-only">
      Referee <span v-if="vars.turns">Move {{ vars.turns }}</span>
    </h2>
    <p class="font-display leading-snug lining-nums md:text-lg">
      <span
        v-for="(line, index) in words"
        :key="line"
        class="md:block"
        :class="{
          'font-bold': index === 0,
          'text-[#a3161f]': vars.said?.what === 'illegal',
          'md:text-base': index > 0,
        }"
      >
        {{ `${line} ` }}
      </span>
    </p>
    <p v-if="earlier.length" class="text-xs text-[#6d5636]">The move before: {{ earlier.join(' ') }}</p>
  </section>
</template>
