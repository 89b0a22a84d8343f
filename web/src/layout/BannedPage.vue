<script setup lang="ts">
import { watchEffect } from 'vue'
import { useSession } from '@/account/session'
import { useAttempts } from '@/feedback/attempts'
import { useToasts } from '@/feedback/toasts'
import OutsidePage from './OutsidePage.vue'

const session = useSession()
const toasts = useToasts()
const { busy, problem, attempt } = useAttempts()

async function checkAgain() {
  await session.load()
  problem.value = 'The ban has not been lifted.'
}

// Requests that were on their way are refused one by one, and this page says all that there is to say.
watchEffect(() => toasts.toasts.forEach(toasts.dismiss))
</script>

<template>
  <OutsidePage>
    <h2 class="mb-2 font-display text-2xl font-bold">You have been banned</h2>
    <p role="alert" class="text-muted">
      An admin has banned your account from this site, and you have been taken off your tables. If you think that this
      is a mistake, talk to whoever runs it.
    </p>
    <p class="mt-2 text-muted">If the ban is lifted, this device works again.</p>
    <button class="button mt-4" :aria-busy="busy" @click="attempt(checkAgain)">Check again</button>
    <p role="status" class="mt-1 min-h-5 text-sm">{{ problem }}</p>
  </OutsidePage>
</template>
