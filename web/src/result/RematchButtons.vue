<script setup lang="ts">
import { RouterLink } from 'vue-router'
import { gamePath } from '@/navigation/addresses'
import { say } from '@/words/sentence'
import SentenceText from '@/words/SentenceText.vue'
import type { RematchState } from './rematch'

const { rematch } = defineProps<{ rematch: RematchState; played: boolean }>()
const { offer, invitation, busy, play, decline } = rematch
</script>

<template>
  <p v-if="invitation" role="status" class="col-span-full font-semibold whitespace-normal text-accent">
    <SentenceText :sentence="say`${{ name: invitation.by.name }} offers a rematch`" />
  </p>
  <div v-if="invitation && played" class="col-span-full flex gap-2">
    <button class="button button-main flex-2" :aria-busy="busy" @click="play">Accept rematch</button>
    <button class="button flex-1" @click="decline">Decline</button>
  </div>
  <RouterLink
    v-else-if="offer && (!played || offer.status !== 'waiting')"
    :to="gamePath(offer.game_id)"
    class="button button-main col-span-full"
  >
    {{ played ? 'Go to the rematch' : 'Watch the rematch' }}
  </RouterLink>
  <button v-else-if="played" class="button button-main col-span-full" :aria-busy="busy" @click="play">Rematch</button>
</template>
