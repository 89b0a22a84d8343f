<script setup lang="ts">
import { computed, onScopeDispose, shallowRef } from 'vue'
import { RouterLink } from 'vue-router'
import ModalDialog from '@/controls/ModalDialog.vue'
import { keepInSight } from '@/controls/sight'
import { useAttempts } from '@/feedback/attempts'
import { useQuestions } from '@/feedback/questions'
import { isRefusal, request } from '@/net/http'
import { site } from '@/net/site'
import type { Device, DeviceLink, Devices, User } from '@/protocol'
import PushSwitch from '@/push/PushSwitch.vue'
import { formatMoment } from '@/words/dates'
import AdminLoginText from './AdminLoginText.vue'
import { blockedDataWarning } from './blockedData'
import DeleteDialog from './DeleteDialog.vue'
import DeviceLinkOffer from './devices/DeviceLinkOffer.vue'
import ExportButton from './ExportButton.vue'
import { useOwnAccount } from './ownAccount'
import RecoveryCodeDialog from './recovery/RecoveryCodeDialog.vue'
import RenameForm from './RenameForm.vue'
import { useSession } from './session'

const POLL_MS = 2000

defineProps<{ user: User }>()
defineEmits<{ close: [] }>()
const session = useSession()
const account = useOwnAccount()
const questions = useQuestions()
const { busy, problem, attempt } = useAttempts()
const devices = shallowRef<Device[]>([])
const link = shallowRef<DeviceLink | null>(null)
const inner = shallowRef<'recovery' | 'delete' | null>(null)
const here = computed(() => (session.scope === 'tab' ? 'This tab' : 'This device'))
const warning = blockedDataWarning()

async function load() {
  const fresh = (await request<Devices>('GET', '/devices')).devices
  if (fresh.some(({ id }) => !devices.value.some((known) => known.id === id))) link.value = null
  devices.value = fresh
}

async function makeLink() {
  await load()
  link.value = await request<DeviceLink>('POST', '/devices/link')
}

async function remove({ id, label }: Device) {
  const text = `${label} is logged out at once, and needs a new link to come back.`
  if (!(await questions.ask({ title: 'Remove this device?', text, choices: ['Remove'], cancel: 'Keep it' }))) return
  await request('DELETE', `/devices/${id}`).catch((error) => {
    if (!isRefusal(error, 'NOT_FOUND')) throw error
  })
  await load()
}

function wayBack(): string {
  if (devices.value.length > 1) return 'Your other devices stay logged in, and a link from one of them brings you back.'
  if (account.me?.has_recovery_code) return 'This is your only device. You will need your recovery code to come back.'
  return site.members_only
    ? 'This is your only device, and you have no recovery code. Only a link from an admin can bring you back.'
    : 'This is your only device, and you have no recovery code, so you lose this login, its seats and its games for good.'
}

async function logOut() {
  await load()
  const text = wayBack()
  if (await questions.ask({ title: 'Log out?', text, choices: ['Log out'], cancel: 'Stay' })) await session.logOut()
}

// This is not run through `attempt`, which would ignore any click that comes before the list has arrived.
load().catch((error: Error) => (problem.value = error.message))
// The user did not ask for this poll, so a failure is not shown.
const poll = setInterval(() => link.value && load().catch(() => {}), POLL_MS)
onScopeDispose(() => clearInterval(poll))
</script>

<template>
  <ModalDialog :title="link ? 'Add a device' : 'Your account'" @close="$emit('close')">
    <DeviceLinkOffer v-if="link" :key="link.secret" :link="link" @renew="attempt(makeLink)" />
    <template v-else>
      <RouterLink v-if="account.me?.admin" to="/admin" class="button mb-3 w-full" @click="$emit('close')">
        Admin page
      </RouterLink>
      <p v-if="account.me?.muted" class="mb-3 text-sm font-semibold">
        An admin has muted you. You can play, but not talk, change your name or set up a tournament.
      </p>
      <RenameForm :name="user.name" />
      <h3 class="mt-2 mb-1 text-sm font-semibold">Your devices</h3>
      <ul aria-label="Your devices" class="min-h-14 divide-y divide-line rounded-lg border border-line">
        <li v-for="device in devices" :key="device.id" class="flex min-h-14 items-center gap-2 px-3 py-1">
          <div class="min-w-0 flex-1">
            <p>{{ device.label }}</p>
            <p class="text-xs text-muted">Added {{ formatMoment(device.created_at) }}</p>
          </div>
          <span v-if="device.current" class="shrink-0 text-sm font-semibold text-accent">{{ here }}</span>
          <button
            v-else
            class="button button-quiet -mr-2 text-danger"
            :aria-label="`Remove ${device.label}`"
            @click="attempt(() => remove(device))"
          >
            Remove
          </button>
        </li>
      </ul>
      <p class="mt-2 text-sm text-muted">
        <template v-if="warning">{{ warning }}</template>
        <template v-else-if="session.scope === 'tab'"
          >This tab has a login of its own, which is lost when you close it.</template
        >
        <template v-else>A key in this browser keeps you logged in. Clearing all site data loses it.</template>
      </p>
      <ul v-if="account.me?.admin_logins.length" aria-label="Logins by an admin’s link" class="mt-2 space-y-1 text-sm">
        <li v-for="login in account.me.admin_logins.toReversed()" :key="login.at"><AdminLoginText :login="login" /></li>
      </ul>
      <div v-if="account.me" class="mt-3 flex items-center gap-3 text-sm">
        <div class="min-w-0 flex-1">
          <h3 class="font-semibold">Recovery code</h3>
          <p class="text-muted">
            {{ account.me.has_recovery_code ? 'You have made one.' : 'Your way back if you lose your devices.' }}
          </p>
        </div>
        <button class="button px-3" aria-haspopup="dialog" @click="inner = 'recovery'">
          {{ account.me.has_recovery_code ? 'Replace code' : 'Make a code' }}
        </button>
      </div>
      <PushSwitch class="mt-2" />
      <details class="mt-1" @toggle="keepInSight">
        <summary class="py-2.5 text-sm font-semibold">Your data</summary>
        <div class="flex flex-wrap gap-2">
          <ExportButton />
          <button class="button grow px-3 text-danger" aria-haspopup="dialog" @click="inner = 'delete'">
            Delete my account
          </button>
        </div>
      </details>
    </template>
    <div class="dialog-foot mt-2 flex flex-wrap gap-x-2 max-sm:px-3">
      <p role="alert" class="w-full text-sm text-danger" :class="{ 'mb-2': problem }">{{ problem }}</p>
      <button v-if="!link" class="button button-quiet text-danger max-sm:px-2 sm:-ml-3" @click="attempt(logOut)">
        Log out
      </button>
      <!-- Otherwise the name would get the focus, and a phone would cover the dialog with its keyboard. -->
      <button class="button ml-auto max-sm:px-3" autofocus @click="link ? (link = null) : $emit('close')">
        {{ link ? 'Back' : 'Close' }}
      </button>
      <button v-if="!link" class="button button-main max-sm:px-3" :aria-busy="busy" @click="attempt(makeLink)">
        Add a device
      </button>
    </div>
    <RecoveryCodeDialog v-if="inner === 'recovery'" @close="inner = null" />
    <DeleteDialog v-if="inner === 'delete'" :user="user" @close="inner = null" />
  </ModalDialog>
</template>
