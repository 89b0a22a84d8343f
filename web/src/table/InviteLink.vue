<script setup lang="ts">
import { type LocationQueryRaw, useRoute, useRouter } from 'vue-router'
import CopyField from '@/controls/CopyField.vue'
import { shareableUrl } from '@/navigation/addresses'

const { query, label = 'Link to this table' } = defineProps<{ query?: LocationQueryRaw; label?: string }>()
const link = shareableUrl(useRouter(), { path: useRoute().path, query })
</script>

<template>
  <CopyField :link="link" :label="label" copied="Copied. Send it to a friend." on-felt shared />
</template>
