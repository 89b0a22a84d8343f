<script setup lang="ts">
import { RouterLink } from 'vue-router'
import { userPath } from '@/navigation/addresses'
import PersonAvatar from '@/people/PersonAvatar.vue'
import type { User } from '@/protocol'
import type { Name } from '@/words/names'
import PlayerName from '@/words/PlayerName.vue'

defineProps<{ user: User; who: Name; online?: boolean }>()
</script>

<template>
  <RouterLink :to="userPath(user.id)" class="flex min-h-13 min-w-0 flex-1 items-center gap-3">
    <PersonAvatar :user="user" :online="online" />
    <PlayerName :who="who" cut />
    <span v-if="online" class="text-xs text-muted"> online</span>
  </RouterLink>
</template>
