<script setup lang="ts">
import { computed, shallowRef, watch } from 'vue'
import { useLoading } from '@/feedback/loading'
import ShortList from '@/lists/ShortList.vue'
import { query, request } from '@/net/http'
import { namesAmong } from '@/people/namesakes'
import { useOnline } from '@/people/online'
import PersonAvatar from '@/people/PersonAvatar.vue'
import type { People, Person, Tournament } from '@/protocol'
import PlayerName from '@/words/PlayerName.vue'

/** The standing bots that are online, play this game, and are not in the tournament. */
const { tournament } = defineProps<{ tournament: Tournament; busy: boolean }>()
defineEmits<{ enter: [bot: Person] }>()
const online = useOnline()
const found = shallowRef<Person[]>([])

const isIn = ({ id }: Person) => tournament.standings.some(({ user, presence }) => user.id === id && presence === 'in')
const bots = computed(() => found.value.filter((bot) => !isIn(bot)))
const nameOf = computed(() => namesAmong(found.value))

const { load } = useLoading(async () => {
  found.value = (await request<People>('GET', `/users${query({ plays: tournament.kind, online: 'true' })}`)).users
})
watch(
  () => online.changes,
  () => load(),
  { immediate: true },
)
</script>

<template>
  <ShortList v-if="bots.length" title="Bots that can play" :items="bots" :most="3">
    <template #default="{ shown }">
      <li v-for="bot in shown" :key="bot.id" class="flex items-center gap-3 px-3 py-1.5">
        <PersonAvatar :user="bot" online />
        <PlayerName :who="nameOf(bot)" cut />
        <button
          class="button ml-auto shrink-0"
          :aria-label="`Add ${bot.name}`"
          :aria-busy="busy"
          @click="$emit('enter', bot)"
        >
          Add
        </button>
      </li>
    </template>
  </ShortList>
</template>
