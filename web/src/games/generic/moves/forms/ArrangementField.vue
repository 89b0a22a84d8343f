<script setup lang="ts">
import { ref } from 'vue'
import type { FormField } from '@/protocol'
import CardText from '@/words/CardText.vue'
import { positionsOf, shuffled } from './forms'

const { field } = defineProps<{ field: FormField; title: string; text: (choice: unknown) => string }>()
const value = defineModel<unknown[]>({ required: true })

const choices = field.choices!
const used = positionsOf(value.value, choices)
/** All the items: first those of the arrangement, and then any that it leaves out. */
const items = ref([...value.value, ...choices.filter((_, at) => !used.includes(at))])
const held = ref<number | null>(null)

function arrange(order: unknown[]) {
  items.value = order
  value.value = order.slice(0, field.min)
  held.value = null
}

function pick(at: number) {
  if (held.value === null) held.value = at
  else arrange(items.value.with(at, items.value[held.value]).with(held.value, items.value[at]))
}
</script>

<template>
  <div role="group" :aria-label="title" class="max-w-full">
    <p class="mb-1 text-center text-xs">{{ title }}: choose two to swap them</p>
    <div class="grid grid-cols-4 gap-1 md:grid-cols-8">
      <button
        v-for="(item, at) in items"
        :key="at"
        type="button"
        :aria-pressed="held === at"
        class="chip gap-1 px-1 text-xs"
        :class="{ 'border-dashed': at >= field.min! }"
        @click="pick(at)"
      >
        <small class="font-normal">{{ at < field.min! ? at + 1 : 'Unused' }}</small>
        {{ ' ' }}
        <bdi class="truncate"><CardText :text="text(item)" /></bdi>
      </button>
    </div>
  </div>
  <button type="button" class="button" @click="arrange(shuffled(items))">Shuffle</button>
</template>
