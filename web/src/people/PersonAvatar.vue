<script setup lang="ts">
import { computed } from 'vue'
import type { User } from '@/protocol'
import { COLOURS, initialOf } from '@/words/avatars'
import BotIcon from '@/words/BotIcon.vue'

const { user } = defineProps<{ user: User; online?: boolean }>()
const colour = computed(() => COLOURS[parseInt(user.id.slice(-4), 16) % COLOURS.length])
const initial = computed(() => initialOf(user.name))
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
