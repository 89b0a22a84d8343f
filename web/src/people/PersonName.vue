<script setup lang="ts">
import { RouterLink } from 'vue-router'
import { useSession } from '@/account/session'
import { userPath } from '@/navigation/addresses'
import type { User } from '@/protocol'
import type { Name } from '@/words/names'
import PlayerName from '@/words/PlayerName.vue'

/** A name in a table of standings. It leads to the profile, and says so if it is the viewer's own. */
defineProps<{ user: User; who: Name }>()
const session = useSession()
</script>

<template>
  <span class="flex min-w-0 items-baseline gap-1.5">
    <RouterLink :to="userPath(user.id)" class="flex min-w-0 hover:underline"><PlayerName :who="who" cut /></RouterLink>
    <span
      v-if="user.id === session.user?.id"
      class="shrink-0 rounded-full border border-transparent bg-gold px-1.5 text-xs font-semibold text-coal"
    >
      You
    </span>
  </span>
</template>
