<script setup lang="ts" generic="Item">
import type { List } from './list'

defineProps<{ list: List<Item>; label: string; empty: string; keyOf?: (item: Item) => string }>()
</script>

<template>
  <ul v-if="list.items?.length" :aria-label="label" class="panel divide-y divide-line">
    <li v-for="(item, index) in list.items" :key="keyOf?.(item) ?? index" class="px-3 py-2"><slot :item="item" /></li>
  </ul>
  <p v-else role="status" class="panel p-8 text-center text-muted">
    {{ list.items ? empty : (list.trouble ?? 'Loading…') }}
  </p>
  <button v-if="list.hasMore" class="button w-full" @click="list.more">Show more</button>
</template>
