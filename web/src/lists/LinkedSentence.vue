<script setup lang="ts">
import { RouterLink } from 'vue-router'
import { userPath } from '@/navigation/addresses'
import PlayerName from '@/words/PlayerName.vue'
import type { Sentence } from '@/words/sentence'
import SentenceText from '@/words/SentenceText.vue'

/** A name in the sentence that has a user's `id` leads to their profile. */
defineProps<{ sentence: Sentence }>()
</script>

<template>
  <SentenceText v-slot="{ who }" :sentence="sentence">
    <RouterLink
      v-if="'id' in who"
      :to="userPath(String(who.id))"
      class="relative z-1 underline decoration-current/30 underline-offset-2 hover:decoration-current"
    >
      <PlayerName :who="who" />
    </RouterLink>
    <PlayerName v-else :who="who" />
  </SentenceText>
</template>
