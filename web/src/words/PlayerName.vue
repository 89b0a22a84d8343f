<script setup lang="ts">
import BotTag from './BotTag.vue'
import type { Name } from './names'

defineProps<{ who: Name; cut?: boolean }>()
</script>

<template>
  <span :class="{ 'inline-flex max-w-full min-w-0 items-baseline': cut }">
    <bdi translate="no" class="font-semibold" :class="cut ? 'truncate' : 'wrap-anywhere'">{{ who.name }}</bdi>
    <BotTag v-if="who.bot" />
    <small v-if="who.tag" class="ml-1 rounded border border-current/40 px-1 font-sans text-xs whitespace-nowrap">
      {{ ` ${who.tag}` }}
    </small>
  </span>
</template>
