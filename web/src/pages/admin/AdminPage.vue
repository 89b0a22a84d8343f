<script setup lang="ts">
import { RouterLink } from 'vue-router'
import { useOwnAccount } from '@/account/ownAccount'
import { useSession } from '@/account/session'
import SitePage from '@/layout/SitePage.vue'
import { useUserFeed } from '@/people/userFeed'
import AdminSections from './AdminSections.vue'

const session = useSession()
const account = useOwnAccount()
const feed = useUserFeed()
</script>

<template>
  <SitePage page="admin" title="Admin" :down="feed.down">
    <main class="mx-auto max-w-xl space-y-4">
      <h1 class="pt-4 font-display text-3xl font-bold sm:text-4xl">Admin</h1>
      <AdminSections v-if="account.me?.admin" :key="account.me.user.id" />
      <div v-else-if="account.me || (session.known && !session.user)" class="panel space-y-4 p-6">
        <p>This page is only for the site’s admins. Whoever runs the server names them.</p>
        <RouterLink to="/lobby" class="button button-main">Go to the lobby</RouterLink>
      </div>
    </main>
  </SitePage>
</template>
