<script setup lang="ts">
import { computed, reactive, useId } from 'vue'
import { useOwnAccount } from '@/account/ownAccount'
import { useSession } from '@/account/session'
import { useToasts } from '@/feedback/toasts'
import { useRemembered } from '@/net/remembered'
import type { ChatMessage } from '@/protocol'
import MessageText from './MessageText.vue'
import { askToRemove, askToReport, removeMessage, reportMessage } from './moderation'
import { useTalk } from './talk'

const talk = useTalk()
const session = useSession()
const account = useOwnAccount()
const toasts = useToasts()
const id = useId()
const reported = reactive(useRemembered('facedown.talk.reported', 100))
const itemOf = (message: ChatMessage) => `${talk.gameId} ${message.id} ${session.user?.id}`
const isAdmin = computed(() => account.me?.admin)
const listed = computed(() => talk.messages.filter(({ user }) => isAdmin.value || user.id !== session.user?.id))

async function report(message: ChatMessage) {
  if (reported.all.has(itemOf(message)) || !(await askToReport(message))) return
  await toasts.attempt(() => reportMessage(talk.gameId, message).then(() => reported.set(itemOf(message), 'yes')))
}

async function remove(message: ChatMessage) {
  if (!(await askToRemove(message))) return
  await toasts.attempt(() => removeMessage(talk.gameId, message).then(() => talk.remove(message.id)))
}
</script>

<template>
  <!-- A reversed column rests at its end, where the newest message is. -->
  <div class="flex h-full flex-col-reverse overflow-y-auto overscroll-contain px-4 py-1.5 text-sm">
    <p v-if="!listed.length" class="m-auto text-center text-muted">There is no message to choose.</p>
    <ol :aria-label="isAdmin ? 'Messages to remove' : 'Messages to report'">
      <li v-for="(message, index) in listed" :key="message.id" class="flex items-center gap-2 py-1">
        <MessageText :id="`${id}-${index}`" :message="message" class="min-w-0 flex-1" />
        <button
          class="button min-h-9 px-2"
          :class="{ 'text-danger': isAdmin }"
          :aria-describedby="`${id}-${index}`"
          :aria-disabled="!isAdmin && reported.all.has(itemOf(message))"
          @click="isAdmin ? remove(message) : report(message)"
        >
          {{ isAdmin ? 'Remove' : reported.all.has(itemOf(message)) ? 'Reported' : 'Report' }}
        </button>
      </li>
    </ol>
  </div>
</template>
