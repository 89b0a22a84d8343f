<script setup lang="ts">
import SentenceText from '@/words/SentenceText.vue'
import type { Missed } from './catchUp'

/** The slot holds a button that closes it. */
defineProps<{ missed: Missed }>()
defineEmits<{ step: [] }>()
</script>

<template>
  <section aria-label="Since you last looked" class="panel flex flex-col border-gold pb-1.5 text-left text-sm">
    <div class="flex min-h-9 shrink-0 items-center pr-0.5 pl-3">
      <h2 class="mr-auto font-semibold">Since you last looked</h2>
      <button v-if="missed.hasMoves" class="button button-quiet min-h-9 px-1.5 text-accent" @click="$emit('step')">
        Step through
      </button>
      <slot />
    </div>
    <!-- A reversed column rests at its end, where the newest line is. -->
    <div class="flex min-h-0 flex-col-reverse overflow-y-auto px-3 -outline-offset-2" tabindex="0">
      <ol>
        <li v-for="{ key, sentence } in missed.entries" :key="key"><SentenceText :sentence="sentence" /></li>
      </ol>
    </div>
  </section>
</template>
