<script setup lang="ts">
import { computed, watchEffect } from 'vue'
import ModalDialog from '@/controls/ModalDialog.vue'
import { useAttempts } from '@/feedback/attempts'
import { termsOf } from '@/games/catalogue'
import { request } from '@/net/http'
import type { Remove, Reseat, Seat, User } from '@/protocol'
import { useTable } from '@/table/context'
import PlayerName from '@/words/PlayerName.vue'
import { say } from '@/words/sentence'
import SentenceText from '@/words/SentenceText.vue'
import { holderOf } from './standing'

/** The dialog follows a user and not a seat, because seats may change hands while it is open. */
const { user } = defineProps<{ user: User }>()
const emit = defineEmits<{ close: [] }>()
const { settled } = useTable()
const { problem, attempt } = useAttempts()
const terms = termsOf(settled.value.kind)

const own = computed(() => settled.value.seats.find((seat) => holderOf(seat)?.id === user.id))
const isHost = (who: User) => who.id === settled.value.host?.id
const titleOf = ({ seat }: Seat) => terms.seats?.[seat] ?? `Seat ${seat + 1}`

function effectOf(seat: Seat) {
  const holder = holderOf(seat)
  return holder ? say`swap with ${isHost(holder) ? 'you' : { name: holder.name }}` : say`free`
}

function send(command: 'reseat' | 'remove', body: Reseat | Remove) {
  return attempt(async () => {
    await request('POST', `/games/${settled.value.id}/${command}`, body)
    emit('close')
  })
}

watchEffect(() => own.value || emit('close'))
</script>

<template>
  <ModalDialog @close="emit('close')">
    <template #title>
      <template v-if="isHost(user)">Your seat</template>
      <PlayerName v-else :who="{ name: user.name }" />
    </template>
    <p v-if="own" class="text-muted">Now: {{ titleOf(own) }}. Move to:</p>
    <ul class="mt-2 max-h-[45svh] space-y-1.5 overflow-y-auto p-1">
      <li v-for="seat in settled.seats.filter((each) => each !== own)" :key="seat.seat">
        <button
          class="button w-full justify-between py-1 text-left"
          @click="send('reseat', { user: user.id, seat: seat.seat })"
        >
          <span class="shrink-0">{{ `${titleOf(seat)} ` }}</span>
          <SentenceText :sentence="effectOf(seat)" class="min-w-0 font-normal" />
        </button>
      </li>
    </ul>
    <p role="alert" class="mt-2 text-sm text-danger">{{ problem }}</p>
    <div class="mt-3 flex gap-2">
      <button v-if="!isHost(user)" class="button text-danger" @click="send('remove', { user: user.id })">
        {{ own?.reserved ? 'Withdraw invitation' : 'Remove from table' }}
      </button>
      <button class="button ml-auto" autofocus @click="emit('close')">Close</button>
    </div>
  </ModalDialog>
</template>
