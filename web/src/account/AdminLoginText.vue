<script setup lang="ts">
import { computed } from 'vue'
import type { AdminLogin } from '@/protocol'
import { formatMoment } from '@/words/dates'
import { say } from '@/words/sentence'
import SentenceText from '@/words/SentenceText.vue'

const { login } = defineProps<{ login: AdminLogin }>()
const sentence = computed(() => {
  const maker = login.by ? say`the admin ${{ name: login.by.name }}` : 'whoever runs the server'
  return say`On ${formatMoment(login.at)}, a device logged in as you with a link from ${maker}.`
})
</script>

<template>
  <SentenceText :sentence="sentence" />
</template>
