<script setup lang="ts">
import { computed, nextTick, ref, useId } from 'vue'
import ModalDialog from '@/controls/ModalDialog.vue'
import { useAttempts } from '@/feedback/attempts'
import { useToasts } from '@/feedback/toasts'
import { browserKey } from '@/net/browserKey'
import { request } from '@/net/http'
import { site } from '@/net/site'
import type { User } from '@/protocol'
import PlayerName from '@/words/PlayerName.vue'
import ExportButton from './ExportButton.vue'
import { useSession } from './session'

const WORD = 'delete'

const { user } = defineProps<{ user: User }>()
defineEmits<{ close: [] }>()
const session = useSession()
const toasts = useToasts()
const { busy, problem, attempt } = useAttempts()
const typed = ref('')
const confirmed = computed(() => typed.value.trim().toLowerCase() === WORD)
const id = useId()

async function deleteAccount() {
  if (!confirmed.value) return void (problem.value = `Type “${WORD}” first.`)
  const { id } = user
  await request('DELETE', '/me')
  if (browserKey.get()?.user === id) browserKey.clear()
  await session.load()
  // The door clears the toasts as it comes.
  await nextTick()
  toasts.show('Your account has been deleted.')
}
</script>

<template>
  <ModalDialog title="Delete your account?" @close="$emit('close')">
    <!-- With the focus here, a phone shows the text from its top, and no keyboard. -->
    <div tabindex="-1" autofocus class="space-y-2 text-sm outline-none">
      <p>This ends the account of <PlayerName :who="user" /> on every device, and cannot be undone.</p>
      <p>
        <b>What goes:</b> your name, all that you have said, your devices, your recovery code and your ratings. You
        resign any game that you are playing.
      </p>
      <p>
        <b>What stays:</b> your opponents keep their finished games, in which you are “Deleted user”. Backups that were
        made before now still have your data.
      </p>
      <p v-if="site.members_only">To come back, you would need a new invitation.</p>
    </div>
    <div class="mt-3 flex flex-wrap gap-2"><ExportButton /></div>
    <form @submit.prevent="attempt(deleteAccount)">
      <label :for="id" class="mt-1 mb-1 block text-sm font-semibold">
        Type <span translate="no">“{{ WORD }}”</span> to confirm
      </label>
      <input
        :id="id"
        v-model="typed"
        class="field w-full"
        autocomplete="off"
        autocapitalize="none"
        :aria-describedby="`${id}-problem`"
        @input="problem = ''"
      />
      <p :id="`${id}-problem`" role="alert" class="mt-1 text-sm text-danger">{{ problem }}</p>
      <div class="mt-4 flex flex-wrap justify-end gap-2">
        <button type="button" class="button" @click="$emit('close')">Keep it</button>
        <button class="button text-danger" :aria-busy="busy">Delete for good</button>
      </div>
    </form>
  </ModalDialog>
</template>
