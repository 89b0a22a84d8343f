<script setup lang="ts">
import { computed } from 'vue'
import { useChoice } from './choice'

/** This mark lies over a piece or a square while a click there is part of a legal move. */
const { target } = defineProps<{ target: string; name: string }>()
const { marks, path, pending, click } = useChoice()
const picked = computed(() => path.value.includes(target))
const verbs = computed(() => marks.value.get(target))
</script>

<template>
  <button
    v-if="verbs || picked"
    data-mark
    :aria-label="`${verbs ? [...verbs].join(' or ') : 'Chosen'}: ${name}`"
    :aria-pressed="picked || undefined"
    :aria-busy="picked && pending !== null"
    :title="name"
    class="ringed absolute inset-0 rounded-[inherit] outline-offset-4 aria-busy:cursor-progress"
    :class="picked ? 'ring-4 ring-chalk' : 'ring-2 ring-gold'"
    @click="click(target)"
  />
</template>
