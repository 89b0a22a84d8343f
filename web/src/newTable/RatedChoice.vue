<script setup lang="ts">
import OptionField from '@/controls/OptionField.vue'

const { hint = 'For the standings. No built-in bots.' } = defineProps<{ hint?: string }>()
const rated = defineModel<boolean>({ required: true })
</script>

<template>
  <OptionField v-model="rated" :field="{ label: 'Rated', hint, input: 'checkbox' }" class="text-sm" />
</template>
