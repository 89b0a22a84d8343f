<script setup lang="ts">
import { computed, ref } from 'vue'
import { useSession } from '@/account/session'
import { useTaps } from '@/controls/taps'
import { useKinds } from '@/kinds/kinds'
import InviteDialog from '@/newTable/InviteDialog.vue'
import { useBlocks } from '@/people/blocks'
import { tagOf } from '@/people/namesakes'
import PersonAvatar from '@/people/PersonAvatar.vue'
import type { Profile } from '@/protocol'
import BotTag from '@/words/BotTag.vue'
import { formatDay } from '@/words/dates'

const { profile } = defineProps<{ profile: Profile }>()
const session = useSession()
const blocks = useBlocks()
const kinds = useKinds()
const taps = useTaps()
const inviting = ref(false)
const since = computed(() => formatDay(profile.created_at))
const played = computed(() => profile.plays?.map((kind) => kinds.title(kind)).join(', '))
// Another tab may have changed the list.
blocks.load()

function unblock() {
  taps.shield()
  blocks.unblock(profile)
}
</script>

<template>
  <div class="flex flex-wrap items-center gap-x-4 gap-y-3 pt-4">
    <PersonAvatar :user="profile" :online="profile.online" class="text-3xl" />
    <div class="min-w-48 flex-1">
      <h1 class="font-display text-2xl font-bold wrap-anywhere sm:text-3xl">
        <bdi translate="no">{{ profile.name }}</bdi>
        <BotTag v-if="profile.bot" class="px-1 text-sm!" />
      </h1>
      <p v-if="played" class="text-sm">Plays {{ played }}</p>
      <p class="text-sm text-muted">
        {{ profile.online ? 'Online' : 'Offline' }} · Here since {{ since }} ·
        <span translate="no">{{ tagOf(profile) }}</span>
      </p>
    </div>
    <p v-if="profile.id === session.user?.id" class="text-sm text-muted">
      This is you. Others do not see your unlisted games.
    </p>
    <div v-else-if="blocks.has(profile.id)" class="flex items-center justify-between gap-3 max-sm:w-full">
      <p class="text-sm text-muted">You get neither their invitations nor their talk.</p>
      <button class="button" @click="unblock">Unblock</button>
    </div>
    <div v-else class="flex gap-2 max-sm:w-full">
      <button
        class="button button-main grow sm:w-32"
        aria-haspopup="dialog"
        @click="session.withLogin(async () => (inviting = true))"
      >
        Invite
      </button>
      <button v-if="session.user" class="button" @click="blocks.askToBlock(profile)">Block</button>
    </div>
    <InviteDialog v-if="inviting" :person="profile" @close="inviting = false" />
  </div>
</template>
