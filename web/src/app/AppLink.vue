<script setup lang="ts">
import { useRoute } from './route'

defineProps<{ to: string }>()
const route = useRoute()
</script>

<template>
  <a :href="to" @click.exact.prevent="route.follow(to)"><slot /></a>
</template>
