<script setup lang="ts">
import { ref, useId } from 'vue'
import { useRoute, useRouter } from 'vue-router'
import ModalDialog from '@/controls/ModalDialog.vue'
import { useAttempts } from '@/feedback/attempts'
import { LINK_MARK } from '../devices/deviceLinks'
import { readPasted } from '../pasted'
import { useSession } from '../session'

const emit = defineEmits<{ close: []; done: [] }>()
const session = useSession()
const route = useRoute()
const router = useRouter()
const { busy, problem, attempt } = useAttempts()
const typed = ref('')
const endDevices = ref(false)
const id = useId()

async function logIn() {
  const { type, code } = readPasted(typed.value)
  if (type === 'code') {
    await session.recover(code, endDevices.value)
    emit('done')
  } else if (type === 'device link') {
    // An app on a phone's home screen has no address bar to open the link in.
    emit('close')
    session.prompt?.close(false)
    await router.replace({ query: route.query, hash: LINK_MARK + code })
  } else {
    problem.value =
      type === 'invitation'
        ? 'That is an invitation, which makes a new account. It cannot bring back an old one.'
        : 'That link logs nobody in. Check that you have copied all of it.'
  }
}
</script>

<template>
  <ModalDialog title="Back to your account" @close="emit('close')">
    <form @submit.prevent="attempt(logIn)">
      <label :for="id" class="mt-3 mb-1 block text-sm font-semibold">Recovery code or login link</label>
      <input
        :id="id"
        v-model="typed"
        class="field w-full"
        autocomplete="off"
        autocapitalize="characters"
        autocorrect="off"
        spellcheck="false"
        maxlength="200"
        required
        :aria-invalid="problem !== ''"
        :aria-describedby="`${id}-problem`"
        @input="problem = ''"
      />
      <p :id="`${id}-problem`" role="alert" class="mt-1 text-sm text-danger">{{ problem }}</p>
      <label v-if="readPasted(typed).type === 'code'" class="flex items-center gap-2 py-2 text-sm">
        <input v-model="endDevices" type="checkbox" class="size-5 shrink-0" />
        Log out my other devices, such as a lost phone
      </label>
      <p class="mt-2 text-sm text-muted">
        No code? On a device where you are logged in, open your account and choose “Add a device”. Or ask an admin for a
        login link.
      </p>
      <div class="mt-4 flex justify-end gap-2">
        <button type="button" class="button" @click="emit('close')">Cancel</button>
        <button class="button button-main" :aria-busy="busy">Log in</button>
      </div>
    </form>
  </ModalDialog>
</template>
