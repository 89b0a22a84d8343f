<script setup lang="ts">
import { PREFIX } from '@/net/prefix'
import { useRoute } from './route'

defineProps<{ to: string }>()
const route = useRoute()
</script>

<template>
  <a :href="PREFIX + to" @click.exact.prevent="route.follow(to)"><slot /></a>
</template>
