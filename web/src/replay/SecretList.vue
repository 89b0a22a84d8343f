<script setup lang="ts">
import type { Secret } from '@/games/screen'
import CardText from '@/words/CardText.vue'
import SentenceText from '@/words/SentenceText.vue'

defineProps<{ secrets: Secret[] }>()
</script>

<template>
  <div v-for="({ title, items }, index) in secrets" :key="index" class="mt-2 border-t border-line pt-2 text-xs">
    <h3 class="mb-1 text-muted"><SentenceText :sentence="title" /></h3>
    <ol class="flex flex-wrap gap-0.5">
      <li v-for="(item, place) in items" :key="place" class="rounded border border-line px-1 font-semibold">
        <CardText :text="item" />
      </li>
      <li v-if="!items.length" class="text-muted">Empty</li>
    </ol>
  </div>
</template>
