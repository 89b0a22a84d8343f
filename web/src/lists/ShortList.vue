<script setup lang="ts" generic="Item">
import { ref, useId } from 'vue'

/** A titled list that shows `most` items until it is asked for all. The button is at the top, where it stays put. */
defineProps<{ title: string; items: Item[]; most: number; listClass?: string }>()
const all = ref(false)
const id = useId()
</script>

<template>
  <section :aria-labelledby="id">
    <div class="flex h-9 items-center gap-2 px-1">
      <h2 :id="id" class="mr-auto font-display text-xl font-bold">{{ title }}</h2>
      <slot name="link" />
      <button
        v-if="items.length > most"
        class="button button-quiet -mr-1 min-h-9 px-2 text-accent"
        :aria-expanded="all"
        @click="all = !all"
      >
        {{ all ? 'Show fewer' : `Show all ${items.length}` }}
      </button>
    </div>
    <ul v-if="items.length" class="panel" :class="listClass ?? 'divide-y divide-line'">
      <slot :shown="all ? items : items.slice(0, most)" />
    </ul>
    <p v-else class="empty-list">
      <slot name="empty" />
    </p>
  </section>
</template>
