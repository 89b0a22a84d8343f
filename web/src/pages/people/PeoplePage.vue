<script setup lang="ts">
import NameForm from '@/account/NameForm.vue'
import { useSession } from '@/account/session'
import SitePage from '@/layout/SitePage.vue'
import { useUserFeed } from '@/people/userFeed'
import BlockedPeople from './BlockedPeople.vue'
import PeopleSearch from './PeopleSearch.vue'

const session = useSession()
const feed = useUserFeed()
</script>

<template>
  <SitePage page="people" title="People" :down="feed.down">
    <main class="mx-auto max-w-xl space-y-4">
      <h1 class="pt-4 font-display text-3xl font-bold sm:text-4xl">People</h1>
      <template v-if="session.user">
        <BlockedPeople />
        <PeopleSearch :key="session.user.id" />
      </template>
      <div v-else-if="session.known" class="panel space-y-4 p-6">
        <p class="text-muted">Give a name to see who is here, and so that your friends can find you.</p>
        <NameForm scope="browser" class="sm:w-80" />
      </div>
    </main>
  </SitePage>
</template>
