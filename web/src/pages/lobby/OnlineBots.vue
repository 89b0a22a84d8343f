<script setup lang="ts">
import { useKinds } from '@/kinds/kinds'
import ShortList from '@/lists/ShortList.vue'
import PersonAvatar from '@/people/PersonAvatar.vue'
import type { Person } from '@/protocol'
import type { Name } from '@/words/names'
import PlayerName from '@/words/PlayerName.vue'

defineProps<{ bots: Person[]; nameOf: (bot: Person) => Name }>()
defineEmits<{ choose: [bot: Person] }>()
const kinds = useKinds()
</script>

<template>
  <ShortList title="Bots online" :items="bots" :most="2">
    <template #default="{ shown }">
      <li v-for="bot in shown" :key="bot.id">
        <button
          class="flex w-full items-center gap-3 rounded-xl px-3 py-1.5 text-left hover:bg-accent/6"
          aria-haspopup="dialog"
          @click="$emit('choose', bot)"
        >
          <PersonAvatar :user="bot" online />
          <span class="min-w-0 flex-1 leading-tight">
            <PlayerName :who="nameOf(bot)" cut />
            <span class="block truncate text-sm text-muted">
              {{ ` ${bot.plays?.map((kind) => kinds.title(kind)).join(', ') || 'Names no games'} ` }}
            </span>
          </span>
          <span class="text-sm font-semibold text-accent">Invite</span>
        </button>
      </li>
    </template>
  </ShortList>
</template>
