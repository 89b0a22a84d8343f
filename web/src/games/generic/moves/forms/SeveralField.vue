<script setup lang="ts">
import { computed, ref } from 'vue'
import type { FormField } from '@/protocol'
import CardText from '@/words/CardText.vue'

const { field } = defineProps<{ field: FormField; title: string; text: (choice: unknown) => string }>()
const value = defineModel<unknown[]>({ required: true })
/** Positions in the choices, since two of those can be equal. */
const picked = ref<number[]>([])
const wanted = computed(() => (field.min === field.max ? field.min : `${field.min} to ${field.max}`))

/** One pick too many takes the place of the oldest. */
function toggle(at: number) {
  const others = picked.value.filter((each) => each !== at)
  picked.value = picked.value.includes(at) ? others : [...others, at].slice(-field.max!)
  value.value = picked.value.map((each) => field.choices![each])
}
</script>

<template>
  <div role="group" :aria-label="title" class="flex max-w-full flex-wrap items-center justify-center gap-1">
    <span class="mr-1 text-xs">{{ title }}: choose {{ wanted }}</span>
    <button
      v-for="(choice, at) in field.choices"
      :key="at"
      type="button"
      :aria-pressed="picked.includes(at)"
      class="chip"
      @click="toggle(at)"
    >
      <bdi class="truncate"><CardText :text="text(choice)" /></bdi>
    </button>
  </div>
</template>
