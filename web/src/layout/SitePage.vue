<script setup lang="ts">
import { RouterLink } from 'vue-router'
import { useSession } from '@/account/session'
import AppHeader from './AppHeader.vue'
import ConnectionBanner from './ConnectionBanner.vue'
import { useTabLabel } from './tabLabel'
import WaitingBadge from './WaitingBadge.vue'

/** The frame of every page but a game's. `title` is the tab's, and `down` says that the page's socket is. */
const { title } = defineProps<{
  page: 'lobby' | 'games' | 'people' | 'profile' | 'admin' | 'standings' | 'tournaments'
  title?: string
  down: boolean
}>()
const session = useSession()
useTabLabel(() => title ?? null)
</script>

<template>
  <div class="mx-auto max-w-5xl px-3 pb-16 sm:px-6">
    <ConnectionBanner v-if="down" />
    <AppHeader>
      <RouterLink v-if="page !== 'lobby'" to="/lobby" class="button button-quiet gap-1.5 max-sm:px-2">
        Lobby <WaitingBadge />
      </RouterLink>
      <template v-if="session.user">
        <RouterLink v-if="page !== 'people'" to="/people" class="button button-quiet max-sm:px-2">People</RouterLink>
        <RouterLink
          v-if="page === 'lobby' || page === 'people'"
          to="/games"
          class="button button-quiet gap-1.5 max-sm:px-2"
        >
          Your games <WaitingBadge v-if="page === 'lobby'" />
        </RouterLink>
      </template>
    </AppHeader>
    <slot />
  </div>
</template>
