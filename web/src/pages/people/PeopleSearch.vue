<script setup lang="ts">
import { computed, shallowRef, watch } from 'vue'
import { useRoute, useRouter } from 'vue-router'
import { useSession } from '@/account/session'
import InviteDialog from '@/newTable/InviteDialog.vue'
import { useBlocks } from '@/people/blocks'
import { namesAmong } from '@/people/namesakes'
import { usePeopleSearch } from '@/people/search'
import type { Person } from '@/protocol'
import PersonLink from './PersonLink.vue'

const session = useSession()
const blocks = useBlocks()
const router = useRouter()
const { typed, people, hasMore, trouble, more } = usePeopleSearch(String(useRoute().query.q ?? ''))
const nameOf = computed(() => namesAmong(people.value ?? []))
const chosen = shallowRef<Person | null>(null)

// The search is kept in the address, so that Back from a profile returns to it.
watch(people, () => router.replace({ query: { q: typed.value || undefined } }))
</script>

<template>
  <input
    v-model="typed"
    type="search"
    aria-label="Find a person"
    class="field w-full"
    placeholder="Find a person by name"
    dir="auto"
    maxlength="32"
    autocomplete="off"
  />
  <ul v-if="people?.length" aria-label="People" class="panel divide-y divide-line">
    <li v-for="person in people" :key="person.id" class="flex items-center gap-2 px-3">
      <PersonLink :user="person" :who="nameOf(person)" :online="person.online" />
      <span v-if="person.id === session.user?.id" class="px-4 text-sm text-muted">You</span>
      <span v-else-if="blocks.has(person.id)" class="px-2 text-sm text-muted">Blocked</span>
      <button
        v-else
        class="button"
        :aria-label="`Invite ${person.name}`"
        aria-haspopup="dialog"
        @click="chosen = person"
      >
        Invite
      </button>
    </li>
  </ul>
  <p v-else role="status" class="panel p-8 text-center text-muted">
    {{ people ? 'Nobody here has such a name.' : (trouble ?? 'Looking…') }}
  </p>
  <button v-if="hasMore" class="button w-full" @click="more">Show more</button>
  <InviteDialog v-if="chosen" :person="chosen" :who="nameOf(chosen)" @close="chosen = null" />
</template>
