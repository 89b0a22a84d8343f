<script setup lang="ts">
import { ref } from 'vue'
import ModalDialog from '@/controls/ModalDialog.vue'
import { useTaps } from '@/controls/taps'
import { useAttempts } from '@/feedback/attempts'
import { useOwnAccount } from '../ownAccount'
import { makeRecoveryCode } from './recoveryCode'
import RecoveryCodeText from './RecoveryCodeText.vue'

const emit = defineEmits<{ close: [] }>()
const account = useOwnAccount()
const taps = useTaps()
const { busy, problem, attempt } = useAttempts()
const replacing = account.me?.has_recovery_code
const code = ref('')

async function make() {
  code.value = await makeRecoveryCode()
  taps.shield()
  account.load()
}

/** The code is never shown again, so a stray tap beside the dialog must not close it. */
const keepOpen = (event: Event) => (busy.value || code.value) && event.stopImmediatePropagation()
</script>

<template>
  <ModalDialog
    :title="code ? 'Your recovery code' : replacing ? 'Replace your recovery code?' : 'Make a recovery code'"
    @mousedown.capture.self="keepOpen"
    @close="emit('close')"
  >
    <template v-if="code">
      <p class="text-muted">
        Write it down, or keep it somewhere other than this device. <b class="text-ink">It is shown only now.</b>
        Whoever has it can log in as you.
      </p>
      <RecoveryCodeText :code="code" />
      <button class="button button-main mt-2 w-full" @click="emit('close')">I have saved it</button>
    </template>
    <template v-else>
      <p class="text-muted">
        {{
          replacing
            ? 'The code that you have now stops working at once. Your devices stay logged in.'
            : 'There is no password here. If you lose this device or clear its data, the code gets you back into your account, with all your games.'
        }}
      </p>
      <p role="alert" class="mt-2 text-sm text-danger">{{ problem }}</p>
      <div class="mt-4 flex flex-wrap justify-end gap-2">
        <button class="button" @click="busy || emit('close')">{{ replacing ? 'Keep it' : 'Not now' }}</button>
        <button class="button button-main" :aria-busy="busy" @click="attempt(make)">
          {{ replacing ? 'Replace it' : 'Show my code' }}
        </button>
      </div>
    </template>
  </ModalDialog>
</template>
