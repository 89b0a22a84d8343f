<script setup lang="ts">
import { RouterLink } from 'vue-router'
import { userPath } from '@/navigation/addresses'
import PlayerName from '@/words/PlayerName.vue'
import { plain, type Sentence } from '@/words/sentence'

/** A name in the sentence that has a user's `id` leads to their profile. */
defineProps<{ sentence: Sentence }>()
</script>

<template>
  <span :key="plain(sentence)">
    <template v-for="(part, index) in sentence" :key="index">
      <span v-if="typeof part === 'string'">{{ part }}</span>
      <RouterLink
        v-else-if="'id' in part"
        :to="userPath(String(part.id))"
        class="relative z-1 underline decoration-current/30 underline-offset-2 hover:decoration-current"
      >
        <PlayerName :who="part" />
      </RouterLink>
      <PlayerName v-else :who="part" />
    </template>
  </span>
</template>
