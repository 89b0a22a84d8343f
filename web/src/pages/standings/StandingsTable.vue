<script setup lang="ts">
import { computed } from 'vue'
import { useSession } from '@/account/session'
import { namesAmong } from '@/people/namesakes'
import PersonName from '@/people/PersonName.vue'
import type { Standing } from '@/protocol'

const { standings } = defineProps<{ standings: Standing[] }>()
const session = useSession()
const nameOf = computed(() => namesAmong(standings.map(({ user }) => user)))
const placeOf = (rating: number) => standings.findIndex((other) => other.rating === rating) + 1
</script>

<template>
  <div class="panel overflow-hidden">
    <table aria-label="Standings" class="w-full table-fixed text-right tabular-nums [&_:is(th,td)]:py-2">
      <thead class="text-sm text-muted [&_th]:font-normal">
        <tr>
          <th scope="col" class="w-10 text-center">
            <span aria-hidden="true">#</span><span class="sr-only">Place</span>
          </th>
          <th scope="col" class="text-left">Player</th>
          <th scope="col" class="w-14 sm:w-20">Rating</th>
          <th scope="col" class="w-14 sm:w-20">Games</th>
          <th scope="col" class="w-14 pr-3 sm:w-20">Won</th>
        </tr>
      </thead>
      <tbody>
        <tr
          v-for="{ user, rating, games, won } in standings"
          :key="user.id"
          class="border-t border-line"
          :class="{ 'bg-gold/15': user.id === session.user?.id }"
        >
          <td class="text-center text-muted">{{ placeOf(rating) }}</td>
          <th scope="row" class="text-left"><PersonName :user="user" :who="nameOf(user)" /></th>
          <td class="font-bold">{{ rating }}</td>
          <td>{{ games }}</td>
          <td class="pr-3">{{ won }}</td>
        </tr>
      </tbody>
    </table>
  </div>
</template>
