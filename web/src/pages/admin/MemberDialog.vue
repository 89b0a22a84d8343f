<script setup lang="ts">
import { computed, ref } from 'vue'
import NameField from '@/account/NameField.vue'
import { useSession } from '@/account/session'
import ModalDialog from '@/controls/ModalDialog.vue'
import { useTaps } from '@/controls/taps'
import { useAttempts } from '@/feedback/attempts'
import type { ChangeMember, Member } from '@/protocol'
import type { Name } from '@/words/names'
import PlayerName from '@/words/PlayerName.vue'
import LoginLinkDialog from './LoginLinkDialog.vue'
import MemberFacts from './MemberFacts.vue'
import { askToBan, askToMute, changeMember } from './members'

/** `changed` is no event, because an answer that comes after the dialog has closed must still reach the list. */
const { member, changed } = defineProps<{ member: Member; who: Name; changed: (member: Member) => void }>()
defineEmits<{ close: [] }>()
const session = useSession()
const taps = useTaps()
const { busy, problem, attempt } = useAttempts()
const name = ref(member.name)
const note = ref('')
const linking = ref(false)
const isSelf = computed(() => member.id === session.user?.id)

async function change(fields: ChangeMember): Promise<Member> {
  taps.shield()
  const fresh = await changeMember(member, fields)
  changed(fresh)
  return fresh
}

async function rename() {
  name.value = (await change({ name: name.value })).name
  note.value = 'Renamed. A game in progress keeps the old name until it ends.'
}

async function toggleMute() {
  if (member.muted || (await askToMute(member))) await change({ muted: !member.muted })
}

async function toggleBan() {
  if (member.banned || (await askToBan(member))) await change({ banned: !member.banned })
}
</script>

<template>
  <ModalDialog @close="$emit('close')">
    <template #title><PlayerName :who="who" /></template>
    <MemberFacts :member="member" class="-mt-1 mb-4" />
    <NameField v-model="name" label="Name" :submit="rename" button="Rename" :note="note" @input="note = ''" />
    <p v-if="member.admin" class="text-sm text-muted">
      {{
        isSelf
          ? 'This is you. Your devices and your recovery code are in your account.'
          : 'An admin cannot be muted or banned, or get a login link from another admin.'
      }}
    </p>
    <div v-else class="divide-y divide-line text-sm">
      <div v-if="!member.banned" class="flex items-center gap-3 py-2">
        <p class="flex-1 text-muted">Lost their phone? A link lets them back in.</p>
        <button class="button w-28 px-2" aria-haspopup="dialog" @click="linking = true">Login link</button>
      </div>
      <div class="flex items-center gap-3 py-2">
        <p class="flex-1 text-muted">{{ member.muted ? 'They cannot talk.' : 'Stop them from talking.' }}</p>
        <button class="button w-28 px-2" :aria-busy="busy" @click="attempt(toggleMute)">
          {{ member.muted ? 'Unmute' : 'Mute' }}
        </button>
      </div>
      <div class="flex items-center gap-3 py-2">
        <p class="flex-1 text-muted">{{ member.banned ? 'They are shut out.' : 'Shut them out of the site.' }}</p>
        <button
          class="button w-28 px-2"
          :class="{ 'text-danger': !member.banned }"
          :aria-busy="busy"
          @click="attempt(toggleBan)"
        >
          {{ member.banned ? 'Lift the ban' : 'Ban' }}
        </button>
      </div>
    </div>
    <p role="alert" class="mt-2 text-sm text-danger">{{ problem }}</p>
    <!-- Otherwise the name would get the focus, and a phone would cover the dialog with its keyboard. -->
    <div class="mt-4 flex justify-end"><button class="button" autofocus @click="$emit('close')">Close</button></div>
    <LoginLinkDialog
      v-if="linking"
      :member="member"
      @emptied="changed({ ...member, devices: 0, online: false })"
      @close="linking = false"
    />
  </ModalDialog>
</template>
