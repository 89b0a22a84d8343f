<script setup lang="ts">
import { computed } from 'vue'
import type { User } from '@/protocol'
import BotIcon from '@/words/BotIcon.vue'

const { user } = defineProps<{ user: User; online?: boolean }>()
const COLOURS = ['bg-[#2f4f86]', 'bg-[#962b35]', 'bg-[#7a5410]', 'bg-[#5d3d82]', 'bg-[#14626e]', 'bg-[#8a2f6b]']
const colour = computed(() => COLOURS[parseInt(user.id.slice(-4), 16) % COLOURS.length])
const initial = computed(() => /[\p{L}\p{N}\p{So}]/u.exec(user.name)?.[0].toUpperCase() ?? '?')
</script>

<template>
  <!-- The initial is drawn by CSS, so that it is no part of the text around it. -->
  <span
    aria-hidden="true"
    :data-initial="user.bot ? '' : initial"
    class="relative grid size-[2em] shrink-0 place-items-center rounded-full border border-transparent font-display font-bold text-chalk before:content-[attr(data-initial)]"
    :class="colour"
  >
    <BotIcon v-if="user.bot" class="absolute" />
    <span
      v-if="online"
      class="absolute -right-0.5 -bottom-0.5 size-3 rounded-full border-2 border-panel bg-[#2fa866]"
    />
  </span>
</template>
