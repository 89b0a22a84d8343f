<script setup lang="ts">
import { useSettling } from '@/controls/settling'
import NoticeCard from './NoticeCard.vue'
import { useNotices } from './notices'

const notices = useNotices()
const settling = useSettling(() => notices.shown.map(({ game }) => game.id).join())
</script>

<template>
  <!-- At the top, because a player's cards and buttons are at the bottom. -->
  <aside aria-label="Notices" class="pointer-events-none fixed inset-x-2 top-1 z-40 mx-auto max-w-md space-y-1">
    <NoticeCard
      v-for="notice in notices.shown"
      :key="notice.game.id"
      :notice="notice"
      :class="{ 'pointer-events-auto': !settling }"
    />
  </aside>
</template>
