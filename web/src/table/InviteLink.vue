<script setup lang="ts">
import CopyField from '@/controls/CopyField.vue'

const { search = '', label = 'Link to this table' } = defineProps<{ search?: string; label?: string }>()
const link = location.origin + location.pathname + search
</script>

<template>
  <CopyField :link="link" :label="label" copied="Copied. Send it to a friend." on-felt />
</template>
