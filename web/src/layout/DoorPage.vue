<script setup lang="ts">
import { ref, watch } from 'vue'
import { blockedDataWarning } from '@/account/blockedData'
import { invitation } from '@/account/invitation'
import InvitationField from '@/account/InvitationField.vue'
import NameField from '@/account/NameField.vue'
import RecoverDialog from '@/account/recovery/RecoverDialog.vue'
import { useSession } from '@/account/session'
import { useTaps } from '@/controls/taps'
import { isRefusal } from '@/net/http'
import { useDestination } from './destination'
import OutsidePage from './OutsidePage.vue'

const session = useSession()
const recovering = ref(false)
/** Why the last invitation did not work. */
const refusal = ref('')
useDestination()

async function join() {
  try {
    await session.logIn(session.draft, 'browser', invitation.value)
  } catch (error) {
    if (!isRefusal(error, 'FORBIDDEN')) throw error
    refusal.value = error.message
    invitation.value = ''
  }
}

watch(invitation, useTaps().shield)
</script>

<template>
  <OutsidePage>
    <template v-if="invitation">
      <h2 class="mb-2 font-display text-2xl font-bold">You are invited</h2>
      <p class="mb-4 text-muted">Choose the name that the other members will know you by. You need no password.</p>
      <NameField v-model="session.draft" :submit="join" button="Join" :note="blockedDataWarning()" main />
    </template>
    <template v-else>
      <h2 class="mb-2 font-display text-2xl font-bold">For members only</h2>
      <p class="mb-4 text-muted">
        Members play tabletop games here. To join, ask whoever runs it for an invitation link, and open it or paste it
        below.
      </p>
      <InvitationField v-model:problem="refusal" />
    </template>
    <button class="button mt-4 w-full" aria-haspopup="dialog" @click="recovering = true">
      I already have an account
    </button>
    <RecoverDialog v-if="recovering" @close="recovering = false" />
  </OutsidePage>
</template>
