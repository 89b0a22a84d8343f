<script setup lang="ts">
import { computed, shallowRef } from 'vue'
import { RouterLink } from 'vue-router'
import { lazyComponent } from '@/feedback/lazyComponent'
import ShortList from '@/lists/ShortList.vue'
import { namesAmong } from '@/people/namesakes'
import { useOnline } from '@/people/online'
import PersonAvatar from '@/people/PersonAvatar.vue'
import type { Person } from '@/protocol'

const InviteDialog = lazyComponent('The invitation', () => import('@/newTable/InviteDialog.vue'))
const OnlineBots = lazyComponent('The list of bots', () => import('./OnlineBots.vue'))

const online = useOnline()
const people = computed(() => online.people?.filter(({ bot }) => !bot) ?? [])
const bots = computed(() => online.people?.filter(({ bot }) => bot) ?? [])
const nameOf = computed(() => namesAmong(online.people ?? []))
const chosen = shallowRef<Person | null>(null)
</script>

<template>
  <ShortList title="Online" :items="people" :most="5" list-class="grid grid-cols-5 p-1">
    <template #link>
      <RouterLink to="/people" class="button button-quiet min-h-9 px-2 text-accent">Find a person</RouterLink>
    </template>
    <template #default="{ shown }">
      <li v-for="person in shown" :key="person.id">
        <button
          class="relative flex w-full flex-col items-center gap-0.5 rounded-xl px-0.5 py-1 hover:bg-accent/6"
          aria-haspopup="dialog"
          :title="person.name"
          @click="chosen = person"
        >
          <PersonAvatar :user="person" online class="text-lg" />
          <span class="sr-only">Invite </span>
          <bdi translate="no" class="max-w-full truncate text-xs font-semibold">{{ person.name }}</bdi>
          <small
            v-if="nameOf(person).tag"
            class="absolute top-6.5 rounded border border-line bg-panel px-0.5 text-[0.625rem]/3"
          >
            {{ ` ${nameOf(person).tag}` }}
          </small>
        </button>
      </li>
      <li v-if="online.hasMore && shown.length === people.length" class="grid">
        <RouterLink to="/people" class="button button-quiet px-0 text-accent">More</RouterLink>
      </li>
    </template>
    <template #empty
      >Nobody else is here just now. You can invite anyone to a slow game, and they answer when they come.</template
    >
  </ShortList>
  <OnlineBots v-if="bots.length" :bots="bots" :name-of="nameOf" @choose="chosen = $event" />
  <InviteDialog v-if="chosen" :person="chosen" :who="nameOf(chosen)" @close="chosen = null" />
</template>
