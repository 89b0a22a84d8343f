<script setup lang="ts">
import { computed } from 'vue'
import CardText from '@/words/CardText.vue'
import { filled, paint } from '../model/colours'
import { valueLook, valueText } from './captions'
import { useChoice } from './choice'
import type { Offer } from './offers'

/** A value of a field, with the colour and the symbol that the look gives it. */
const { offer, field, value } = defineProps<{ offer: Offer; field: string; value: unknown }>()
const { rules, asked } = useChoice()
const text = computed(() => valueText(offer, field, value, { rules, snapshot: asked.value.snapshot }))
const look = computed(() => {
  const found = valueLook(rules, value)
  // A seat's number may also be a key of `values`.
  return found && (found.title ?? String(value)) === text.value ? found : {}
})
</script>

<template>
  <span class="flex min-w-0 items-center gap-1.5 px-1">
    <span
      v-if="look.colour || look.symbol"
      aria-hidden="true"
      class="grid size-5.5 shrink-0 place-content-center rounded-md text-xs ring-1 ring-current/40 forced-color-adjust-none"
      :style="look.colour && filled(paint(look.colour)!)"
      >{{ look.symbol }}</span
    >
    <bdi class="truncate first-letter:uppercase"><CardText :text="text" /></bdi>
  </span>
</template>
