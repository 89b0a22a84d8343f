<script setup lang="ts">
import { reactive } from 'vue'
import { RouterLink } from 'vue-router'
import { useTaps } from '@/controls/taps'
import { useToasts } from '@/feedback/toasts'
import { gamePath } from '@/navigation/addresses'
import type { ChangeMember, Member, Report, User } from '@/protocol'
import { askToRemove, dismissReport, removeMessage } from '@/talk/moderation'
import { formatMoment } from '@/words/dates'
import PlayerName from '@/words/PlayerName.vue'
import { say, shortListOf } from '@/words/sentence'
import SentenceText from '@/words/SentenceText.vue'
import type { List } from './list'
import ListPanel from './ListPanel.vue'
import { askToBan, askToMute, changeMember } from './members'

const { reports } = defineProps<{ reports: List<Report> }>()
const toasts = useToasts()
const taps = useTaps()
/** The authors whom this admin has just dealt with, by id. A report does not say how its author stands. */
const changed = reactive(new Map<string, Member>())

const reporters = ({ reported_by }: Report) =>
  say`Reported by ${shortListOf(reported_by.map(({ name }) => ({ name })))}`

async function remove({ game_id, message }: Report) {
  if (await askToRemove(message)) await toasts.attempt(() => removeMessage(game_id, message).then(reports.load))
}

function dismiss({ game_id, message }: Report) {
  // The next report moves up, under the finger.
  taps.shield()
  return toasts.attempt(() => dismissReport(game_id, message).then(reports.load))
}

const change = (author: User, fields: ChangeMember) =>
  toasts.attempt(async () => changed.set(author.id, await changeMember(author, fields)))

async function mute(author: User) {
  if (await askToMute(author)) await change(author, { muted: true })
}

async function ban(author: User) {
  if (await askToBan(author)) await change(author, { banned: true })
}
</script>

<template>
  <ListPanel
    v-slot="{ item: report }"
    :list="reports"
    label="Reports"
    empty="No report is waiting."
    :key-of="({ game_id, message }) => `${game_id} ${message.id}`"
  >
    <p class="text-sm">
      <i v-if="report.message.by_bot">A bot, for </i><PlayerName :who="{ name: report.message.user.name }" />
      <span class="text-muted"> · {{ formatMoment(report.message.at) }}</span>
    </p>
    <blockquote dir="auto" class="my-1 overflow-clip border-l-4 border-line pl-3 wrap-anywhere">
      {{ report.message.text }}
    </blockquote>
    <p class="text-sm text-muted">
      <SentenceText :sentence="reporters(report)" /> ·
      <RouterLink :to="gamePath(report.game_id)" class="text-accent underline">See the table</RouterLink>
    </p>
    <div class="mt-2 mb-1 grid grid-cols-2 gap-2 sm:flex sm:*:grow">
      <button class="button px-1" @click="remove(report)">Remove message</button>
      <button class="button px-1" @click="dismiss(report)">Dismiss report</button>
      <button
        class="button px-1"
        :disabled="changed.get(report.message.user.id)?.muted"
        @click="mute(report.message.user)"
      >
        {{ changed.get(report.message.user.id)?.muted ? 'Muted' : 'Mute author' }}
      </button>
      <button
        class="button px-1 text-danger"
        :disabled="changed.get(report.message.user.id)?.banned"
        @click="ban(report.message.user)"
      >
        {{ changed.get(report.message.user.id)?.banned ? 'Banned' : 'Ban author' }}
      </button>
    </div>
  </ListPanel>
  <p class="px-1 text-sm text-muted">A report from a channel that you may not read shows here once its game is over.</p>
</template>
