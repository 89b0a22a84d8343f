<script setup lang="ts">
import { computed } from 'vue'
import { RouterLink, useRoute } from 'vue-router'
import NameForm from '@/account/NameForm.vue'
import { useSession } from '@/account/session'
import { useKinds } from '@/kinds/kinds'
import SitePage from '@/layout/SitePage.vue'
import FinishedGames from '@/lists/FinishedGames.vue'
import { useUserFeed } from '@/people/userFeed'
import OwnGames from './OwnGames.vue'

const session = useSession()
const kinds = useKinds()
const feed = useUserFeed()
const route = useRoute()
const everyones = computed(() => route.query.of === 'everyone')
const title = computed(() => (everyones.value ? 'Everyone’s games' : 'Your games'))
</script>

<template>
  <SitePage page="games" :title="title" :down="feed.down">
    <main class="space-y-8">
      <div class="flex flex-wrap items-baseline justify-between gap-x-4 pt-4">
        <h1 class="font-display text-3xl font-bold sm:text-4xl">{{ title }}</h1>
        <RouterLink
          :to="everyones ? '/games' : '/games?of=everyone'"
          class="text-sm font-semibold text-accent underline"
        >
          {{ everyones ? 'Yours' : 'Everyone’s' }}
        </RouterLink>
      </div>
      <FinishedGames v-if="everyones" :kinds="kinds.all">No game has been finished yet.</FinishedGames>
      <OwnGames v-else-if="session.user" :key="session.user.id" :user="session.user" />
      <div v-else-if="session.known" class="panel space-y-4 p-6">
        <p class="text-muted">Give a name, and the games that you play will be kept here.</p>
        <NameForm scope="browser" class="sm:w-80" />
      </div>
    </main>
  </SitePage>
</template>
