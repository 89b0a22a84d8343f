<script setup lang="ts">
import { computed, ref } from 'vue'
import { useRoute } from 'vue-router'
import { useTaps } from '@/controls/taps'
import { lazyComponent } from '@/feedback/lazyComponent'
import { useRemembered } from '@/net/remembered'
import { site } from '@/net/site'
import AdminLoginText from './AdminLoginText.vue'
import { useOwnAccount } from './ownAccount'

const RecoveryCodeDialog = lazyComponent('The recovery code', () => import('./recovery/RecoveryCodeDialog.vue'))

const account = useOwnAccount()
const route = useRoute()
const taps = useTaps()
// Each browser dismisses for itself, so whoever used an admin's link cannot hide that from the member.
const dismissed = useRemembered('facedown.account.dismissed', 20)
const making = ref(false)

const itemOf = (notice: string) => `${notice} ${account.me?.user.id}`
const unseenLogin = computed(() => {
  const last = account.me?.admin_logins.at(-1)
  return last?.at === dismissed.all.value.get(itemOf('admin login')) ? undefined : last
})
const nudging = computed(() => {
  const lacksCode = site.members_only && account.me?.has_recovery_code === false
  return lacksCode && ['/', '/lobby'].includes(route.path) && !dismissed.all.value.has(itemOf('recovery'))
})

function dismiss(notice: string, value: string) {
  dismissed.set(itemOf(notice), value)
  taps.shield()
}
</script>

<template>
  <aside
    v-if="unseenLogin"
    aria-label="A login by an admin’s link"
    class="mb-2 flex items-center gap-1 rounded-2xl border border-transparent bg-gold py-1.5 pr-1 pl-4 text-sm text-coal [--focus:var(--color-coal)]"
  >
    <p role="alert" class="mr-auto min-w-0">
      <AdminLoginText :login="unseenLogin" /> If that was not you, open your account, remove the device and make a new
      recovery code.
    </p>
    <button
      class="button button-quiet"
      aria-label="Dismiss this notice"
      @click="dismiss('admin login', unseenLogin.at)"
    >
      ✕
    </button>
  </aside>
  <aside v-else-if="nudging" aria-label="Reminder" class="panel mb-2 flex items-center gap-1 py-1.5 pr-1 pl-4 text-sm">
    <p class="mr-auto min-w-0">If you lose this device, a recovery code gets you back in.</p>
    <button class="button ml-1 px-3" aria-haspopup="dialog" @click="making = true">Make one</button>
    <button class="button button-quiet" aria-label="Dismiss the reminder" @click="dismiss('recovery', 'yes')">✕</button>
  </aside>
  <RecoveryCodeDialog v-if="making" @close="making = false" />
</template>
