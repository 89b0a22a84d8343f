<script setup lang="ts">
import { ref } from 'vue'
import { site } from '@/net/site'
import { outdated } from './upgrades'

const dismissed = ref(false)
const reload = () => location.reload()
</script>

<template>
  <div
    v-if="outdated && !dismissed"
    role="status"
    class="panel fixed top-1 left-1/2 z-40 flex w-max max-w-[min(36rem,100vw-1rem)] -translate-x-1/2 animate-rise items-center gap-1 py-1 pr-1 pl-4 text-sm shadow-xl"
  >
    <span class="min-w-0 wrap-anywhere">{{ site.name }} has a new version.</span>
    <button class="button button-main ml-1 px-3" @click="reload">Reload</button>
    <button class="button button-quiet" aria-label="Reload later" @click="dismissed = true">✕</button>
  </div>
</template>
