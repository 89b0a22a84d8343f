<script setup lang="ts">
import { computed } from 'vue'
import { keepInSight } from '@/controls/sight'
import { useTaps } from '@/controls/taps'
import { useBlocks } from '@/people/blocks'
import { namesAmong } from '@/people/namesakes'
import type { User } from '@/protocol'
import PersonLink from './PersonLink.vue'

const blocks = useBlocks()
const taps = useTaps()
const nameOf = computed(() => namesAmong(blocks.users))
// Another tab may have changed the list.
blocks.load()

function unblock(user: User) {
  taps.shield()
  blocks.unblock(user)
}
</script>

<template>
  <details v-if="blocks.users.length" class="panel px-3" @toggle="keepInSight">
    <summary class="py-2.5 text-sm font-semibold">Blocked ({{ blocks.users.length }})</summary>
    <ul aria-label="Blocked">
      <li v-for="user in blocks.users" :key="user.id" class="flex items-center gap-2 border-t border-line">
        <PersonLink :user="user" :who="nameOf(user)" />
        <button class="button" :aria-label="`Unblock ${user.name}`" @click="unblock(user)">Unblock</button>
      </li>
    </ul>
  </details>
</template>
