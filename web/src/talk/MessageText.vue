<script setup lang="ts">
import { computed } from 'vue'
import type { ChatMessage } from '@/protocol'
import PlayerName from '@/words/PlayerName.vue'
import { useTalk } from './talk'
import { TABLE } from './writing'

const { message } = defineProps<{ message: ChatMessage }>()
const talk = useTalk()
const label = computed(() => talk.channels.find(({ name }) => name === message.channel)?.label ?? message.channel)
</script>

<template>
  <!-- The text comes last, so a direction mark in it can turn nothing else round. Stacked accents are clipped. -->
  <p class="overflow-clip wrap-anywhere">
    <bdi
      v-if="message.channel !== TABLE"
      class="mr-1 rounded border border-transparent bg-gold px-1 text-xs font-semibold text-coal"
      >{{ `${label} ` }}</bdi
    >
    <i v-if="message.by_bot">A bot, for </i><PlayerName :who="talk.speakerOf(message)" />: <bdi>{{ message.text }}</bdi>
  </p>
</template>
