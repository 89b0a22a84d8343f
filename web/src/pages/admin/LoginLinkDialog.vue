<script setup lang="ts">
import { ref, shallowRef } from 'vue'
import { useRouter } from 'vue-router'
import { deviceLinkTo } from '@/account/devices/deviceLinks'
import ScannableLink from '@/account/devices/ScannableLink.vue'
import ModalDialog from '@/controls/ModalDialog.vue'
import { useTaps } from '@/controls/taps'
import { useAttempts } from '@/feedback/attempts'
import { useQuestions } from '@/feedback/questions'
import { shareableUrl } from '@/navigation/addresses'
import { request } from '@/net/http'
import type { LoginLink, Member } from '@/protocol'
import { formatDeadline } from '@/words/deadlines'
import PlayerName from '@/words/PlayerName.vue'
import { isolated } from '@/words/text'

const { member } = defineProps<{ member: Member }>()
/** `emptied`: the member's devices have been logged out. */
const emit = defineEmits<{ close: []; emptied: [] }>()
const router = useRouter()
const questions = useQuestions()
const taps = useTaps()
const { busy, problem, attempt } = useAttempts()
const endDevices = ref(false)
const link = shallowRef<{ address: string; endsAt: string } | null>(null)

const askToEndDevices = () =>
  questions.ask({
    title: `Log ${isolated(member.name)} out everywhere?`,
    text: 'Their devices and their recovery code stop working now. Only a login link can bring them back.',
    choices: ['Log them out'],
    cancel: 'Cancel',
  })

async function make() {
  const end_devices = endDevices.value
  if (end_devices && !(await askToEndDevices())) return
  const { secret, seconds } = await request<LoginLink>('POST', `/admin/users/${member.id}/link`, { end_devices })
  const endsAt = new Date(Date.now() + seconds * 1000).toISOString()
  link.value = { address: shareableUrl(router, deviceLinkTo(secret)), endsAt }
  taps.shield()
  if (end_devices) emit('emptied')
}
</script>

<template>
  <ModalDialog title="Login link" @close="emit('close')">
    <p class="text-muted">
      Whoever opens it becomes <PlayerName :who="{ name: member.name }" />, so give it to nobody else. Its use is
      logged, and they are told.
    </p>
    <ScannableLink
      v-if="link"
      :link="link.address"
      label="Link for the member"
      copied="Copied. Send it to them alone."
      shared
    >
      Works once, until {{ formatDeadline(link.endsAt) }}
    </ScannableLink>
    <label v-else class="mt-2 flex items-center gap-2 py-2 text-sm">
      <input v-model="endDevices" type="checkbox" class="size-5 shrink-0" />
      Log out their old devices, and end their recovery code
    </label>
    <p role="alert" class="mt-2 text-sm text-danger">{{ problem }}</p>
    <div class="mt-2 flex justify-end gap-2">
      <button class="button" @click="emit('close')">{{ link ? 'Done' : 'Cancel' }}</button>
      <button v-if="!link" class="button button-main" :aria-busy="busy" @click="attempt(make)">Make the link</button>
    </div>
  </ModalDialog>
</template>
