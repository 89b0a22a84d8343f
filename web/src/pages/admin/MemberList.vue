<script setup lang="ts">
import { computed, ref, shallowRef, watch } from 'vue'
import { useGathered } from '@/net/gathered'
import { query, request } from '@/net/http'
import { namesAmong } from '@/people/namesakes'
import PersonAvatar from '@/people/PersonAvatar.vue'
import type { Member, Members } from '@/protocol'
import PlayerName from '@/words/PlayerName.vue'
import { useList } from './list'
import ListPanel from './ListPanel.vue'
import MemberDialog from './MemberDialog.vue'
import MemberFacts from './MemberFacts.vue'

const TYPING_MS = 200

const typed = ref('')
const sought = ref('')
const chosen = shallowRef<Member | null>(null)
const members = useList(async (cursor) => {
  const { users, next } = await request<Members>('GET', `/admin/users${query({ q: sought.value, cursor })}`)
  return { items: users, next }
}, sought)
const nameOf = computed(() => namesAmong(members.items ?? []))

function onChange(member: Member) {
  // The dialog may have been closed while the request was on its way.
  if (chosen.value?.id === member.id) chosen.value = member
  members.load()
}

watch(
  typed,
  useGathered(() => (sought.value = typed.value.trim()), TYPING_MS),
)
</script>

<template>
  <input
    v-model="typed"
    type="search"
    aria-label="Find a member"
    class="field w-full"
    placeholder="Find a member by name"
    dir="auto"
    maxlength="32"
    autocomplete="off"
  />
  <ListPanel
    v-slot="{ item: member }"
    :list="members"
    label="Members"
    empty="No member has such a name."
    :key-of="({ id }) => id"
  >
    <div class="flex items-center gap-3">
      <PersonAvatar :user="member" :online="member.online" />
      <div class="min-w-0 flex-1">
        <PlayerName :who="nameOf(member)" cut />
        <MemberFacts :member="member" />
      </div>
      <button class="button px-3" :aria-label="`Manage ${member.name}`" aria-haspopup="dialog" @click="chosen = member">
        Manage
      </button>
    </div>
  </ListPanel>
  <MemberDialog v-if="chosen" :member="chosen" :who="nameOf(chosen)" :changed="onChange" @close="chosen = null" />
</template>
