<script setup lang="ts">
import { RouterLink } from 'vue-router'
import NameForm from '@/account/NameForm.vue'
import { useSession } from '@/account/session'
import AppHeader from '@/layout/AppHeader.vue'
import OwnGames from './OwnGames.vue'

const session = useSession()
</script>

<template>
  <div class="mx-auto max-w-5xl px-3 pb-12 sm:px-6">
    <AppHeader>
      <RouterLink to="/lobby" class="button button-quiet">Lobby</RouterLink>
    </AppHeader>
    <main class="space-y-8">
      <h1 class="pt-4 font-display text-4xl font-bold">Your games</h1>
      <OwnGames v-if="session.user" :key="session.user.id" :user="session.user" />
      <div v-else-if="session.known" class="panel space-y-4 p-6">
        <p class="text-muted">Give a name, and the games that you play will be kept here.</p>
        <NameForm scope="browser" class="sm:w-80" />
      </div>
    </main>
  </div>
</template>
