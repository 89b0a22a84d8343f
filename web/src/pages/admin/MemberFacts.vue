<script setup lang="ts">
import { computed } from 'vue'
import type { Member } from '@/protocol'
import { formatDay } from '@/words/dates'
import { counted } from '@/words/sentence'

const { member } = defineProps<{ member: Member }>()
const facts = computed(() =>
  [member.online && 'Online', `Joined ${formatDay(member.created_at)}`, counted(member.devices, 'device')]
    .filter(Boolean)
    .join(' · '),
)
</script>

<template>
  <p class="text-xs text-muted">
    <b v-if="member.admin" class="text-accent">Admin · </b>
    <b v-if="member.banned" class="text-danger">Banned · </b>
    <b v-if="member.muted" class="text-danger">Muted · </b>
    {{ facts }}
  </p>
</template>
