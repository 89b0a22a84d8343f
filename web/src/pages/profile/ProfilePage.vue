<script setup lang="ts">
import { ref, shallowRef, watch } from 'vue'
import { RouterLink } from 'vue-router'
import { useSession } from '@/account/session'
import { useLoading } from '@/feedback/loading'
import SitePage from '@/layout/SitePage.vue'
import { isRefusal, request } from '@/net/http'
import { useOnline } from '@/people/online'
import { useOwnGames } from '@/people/ownGames'
import { useUserFeed } from '@/people/userFeed'
import type { Profile } from '@/protocol'
import ProfileGames from './ProfileGames.vue'
import ProfileHead from './ProfileHead.vue'
import ProfileRatings from './ProfileRatings.vue'

const { id } = defineProps<{ id: string }>()
const session = useSession()
const feed = useUserFeed()
const online = useOnline()
const ownGames = useOwnGames()
const profile = shallowRef<Profile | null>(null)
const missing = ref(false)

const { load, trouble } = useLoading(async () => {
  try {
    profile.value = await request<Profile>('GET', `/users/${id}`)
  } catch (error) {
    if (!isRefusal(error, 'NOT_FOUND', 'INVALID_REQUEST')) throw error
    missing.value = true
  }
})

watch(
  [() => session.known, () => session.user, () => online.changes, () => ownGames.endings],
  () => session.known && load(),
  {
    immediate: true,
  },
)
</script>

<template>
  <SitePage page="profile" :title="profile?.name" :down="feed.down">
    <main v-if="profile" class="space-y-6">
      <ProfileHead :profile="profile" />
      <ProfileRatings v-if="profile.ratings.length" :ratings="profile.ratings" />
      <ProfileGames :key="session.user?.id" :profile="profile" />
    </main>
    <main v-else-if="missing" class="panel mt-4 p-8 text-center">
      <h1 class="font-display text-3xl font-bold">There is no such person</h1>
      <p class="mt-2 mb-6 text-muted">They may have deleted their account, or the link may be incomplete.</p>
      <RouterLink to="/people" class="button button-main">Find a person</RouterLink>
    </main>
    <main v-else class="p-8 text-center text-muted">
      <p role="status">{{ trouble ?? 'Looking…' }}</p>
    </main>
  </SitePage>
</template>
