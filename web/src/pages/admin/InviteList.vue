<script setup lang="ts">
import { shallowRef } from 'vue'
import { useRouter } from 'vue-router'
import { INVITE_MARK } from '@/account/invitation'
import ScannableLink from '@/account/devices/ScannableLink.vue'
import CopyField from '@/controls/CopyField.vue'
import ModalDialog from '@/controls/ModalDialog.vue'
import { useQuestions } from '@/feedback/questions'
import { useToasts } from '@/feedback/toasts'
import { shareableUrl } from '@/navigation/addresses'
import { request } from '@/net/http'
import { site } from '@/net/site'
import type { SiteInvite, SiteInvites } from '@/protocol'
import { unlessGone } from '@/talk/moderation'
import { formatMoment } from '@/words/dates'
import PlayerName from '@/words/PlayerName.vue'
import InviteForm from './InviteForm.vue'
import { lifeOf, usesOf } from './inviteWords'
import { useList } from './list'
import ListPanel from './ListPanel.vue'

const router = useRouter()
const questions = useQuestions()
const toasts = useToasts()
const shown = shallowRef<SiteInvite | null>(null)
const invites = useList(async () => ({
  items: site.members_only ? (await request<SiteInvites>('GET', '/admin/invites')).invites : [],
}))
const addressOf = ({ code }: SiteInvite) => shareableUrl(router, { path: '/lobby', hash: INVITE_MARK + code })

/** People may have joined by the link while it was on the screen, so the list is fetched again each time. */
function show(invite: SiteInvite | null) {
  shown.value = invite
  invites.load()
}

async function withdraw({ code }: SiteInvite) {
  const text = 'Nobody else can join by its link. Those who have joined stay members.'
  const title = 'Withdraw this invitation?'
  if (!(await questions.ask({ title, text, choices: ['Withdraw it'], cancel: 'Keep it' }))) return
  await toasts.attempt(() => request('DELETE', `/admin/invites/${code}`).catch(unlessGone).then(invites.load))
}
</script>

<template>
  <template v-if="site.members_only">
    <InviteForm @made="show" />
    <ListPanel
      v-slot="{ item: invite }"
      :list="invites"
      label="Invitations"
      empty="No invitation is open."
      :key-of="({ code }) => code"
    >
      <div class="flex flex-wrap items-center gap-2">
        <div class="min-w-0 grow basis-56">
          <p class="font-semibold">{{ usesOf(invite) }}</p>
          <p class="text-sm">{{ lifeOf(invite) }}</p>
          <p class="text-xs text-muted">
            Made {{ formatMoment(invite.created_at) }}
            <template v-if="invite.by">by <PlayerName :who="invite.by" /></template>
            <template v-else>at the command line</template>
          </p>
        </div>
        <div class="flex gap-2">
          <button class="button px-3" aria-haspopup="dialog" @click="show(invite)">Show link</button>
          <button class="button button-quiet text-danger" @click="withdraw(invite)">Withdraw</button>
        </div>
      </div>
    </ListPanel>
  </template>
  <div v-else class="panel p-6">
    <p class="mb-3">This site is open, so invitations are not needed. Anybody who has its address can join.</p>
    <CopyField :link="shareableUrl(router, '/lobby')" label="The site’s address" copied="Copied." shared />
    <p class="text-sm text-muted">
      To let in only those whom you invite, start the server with
      <code translate="no" class="wrap-anywhere">FACEDOWN_MEMBERS_ONLY=true</code>.
    </p>
  </div>
  <ModalDialog v-if="shown" title="Invitation" @close="show(null)">
    <p class="text-muted">Whoever scans this, or opens the link, can join.</p>
    <ScannableLink
      :link="addressOf(shown)"
      label="Invitation link"
      copied="Copied. Send it to those whom you invite."
      shared
    >
      {{ usesOf(shown) }}<br />{{ lifeOf(shown) }}
    </ScannableLink>
    <div class="mt-2 flex justify-end"><button class="button" autofocus @click="show(null)">Done</button></div>
  </ModalDialog>
</template>
