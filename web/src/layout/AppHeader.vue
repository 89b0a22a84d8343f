<script setup lang="ts">
import { RouterLink } from 'vue-router'
import AccountButton from '@/account/AccountButton.vue'
import { PREFIX } from '@/net/prefix'

defineProps<{ title?: string }>()
</script>

<template>
  <header class="flex h-14 shrink-0 items-center gap-2 short:h-10">
    <RouterLink to="/lobby" class="flex shrink-0 items-center gap-2 rounded-lg" aria-label="Facedown lobby">
      <img :src="`${PREFIX}/icon.svg`" alt="" class="size-8" />
      <span class="font-display text-xl font-bold" :class="{ 'max-sm:hidden': title }">Facedown</span>
    </RouterLink>
    <template v-if="title">
      <span class="text-xl text-muted max-sm:hidden" aria-hidden="true">/</span>
      <h1 class="line-clamp-2 font-display text-lg/5 wrap-anywhere sm:text-xl">{{ title }}</h1>
    </template>
    <div
      class="ml-auto flex min-w-0 items-center sm:gap-0.5"
      :class="{ 'shrink-0 max-sm:[&>.button-quiet]:px-1.25': title }"
    >
      <slot /><AccountButton :compact="Boolean(title)" />
    </div>
  </header>
</template>
