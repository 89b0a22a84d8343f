<script setup lang="ts">
import { computed, nextTick, ref, useTemplateRef, watch, watchEffect } from 'vue'
import { useOwnAccount } from '@/account/ownAccount'
import { useSession } from '@/account/session'
import { useTaps } from '@/controls/taps'
import { lazyComponent } from '@/feedback/lazyComponent'
import { useBlocks } from '@/people/blocks'
import type { User } from '@/protocol'
import { useConnection } from '@/table/connection'
import PlayerName from '@/words/PlayerName.vue'
import MessageForm from './MessageForm.vue'
import MessageText from './MessageText.vue'
import { useTalk } from './talk'
import { useViewport } from './viewport'

const ReportList = lazyComponent('The list of messages', () => import('./ReportList.vue'))

const PHRASES = {
  waiting: ['Hello!', 'Ready', 'One moment'],
  playing: ['Good luck!', 'Nice one', 'Oops'],
  finished: ['Good game', 'Thanks', 'One more?'],
}

/** In a wide window this fills its parent. In a narrow one it is a sheet, which shows the slot at its top. */
const props = defineProps<{ phrases?: string[] }>()
const talk = useTalk()
const connection = useConnection()
const session = useSession()
const account = useOwnAccount()
const blocks = useBlocks()
const taps = useTaps()
const viewport = useViewport()
const panel = useTemplateRef('panel')
const toggle = useTemplateRef('toggle')
const list = useTemplateRef('list')
const showing = ref<'talk' | 'mutes' | 'reports'>('talk')
const atEnd = ref(true)
let opener: HTMLElement | null = null

const sheet = computed(() => talk.open && !viewport.wide)
const phrases = computed(() => {
  const status = connection.latest?.status ?? 'waiting'
  return (status === 'playing' && props.phrases) || PHRASES[status]
})
const isBot = ({ id }: User) =>
  connection.latest?.seats.some((seat) => seat.user?.id === id && seat.bot && !seat.stand_in && !seat.resigned)
const mutedCount = computed(() => talk.speakers.filter(({ user }) => talk.isMuted(user)).length)
const mayReport = computed(() => session.user && (account.me?.admin ? talk.messages : talk.speakers).length > 0)

/** The button that was pressed goes, and the focus must not go with it. */
async function showReports() {
  showing.value = 'reports'
  taps.shield()
  await nextTick()
  toggle.value?.focus()
}

/** Opens the sheet. Only `toWrite` brings up the on-screen keyboard. */
async function open(toWrite = false) {
  opener = document.activeElement as HTMLElement | null
  talk.open = true
  taps.shield()
  await nextTick()
  const field = toWrite ? panel.value?.querySelector<HTMLElement>('[data-draft]') : null
  ;(field ?? panel.value)?.focus({ preventScroll: true })
  toEnd()
}

function close() {
  if (!talk.open) return
  talk.open = talk.typing = false
  showing.value = 'talk'
  taps.shield()
  opener?.focus({ preventScroll: true })
}

/** The keyboard's focus must not go on beneath the sheet. */
function onFocusOut({ relatedTarget }: FocusEvent) {
  const next = relatedTarget as Element | null
  if (next && !talk.typing && !panel.value?.contains(next) && !next.closest('dialog')) talk.open = false
}

// The list is a reversed column, which rests at its end and stays there as it grows.
const noteScroll = () => (atEnd.value = (list.value?.scrollTop ?? 0) > -16)
function toEnd() {
  list.value?.scrollTo(0, 0)
  atEnd.value = true
}

watch([() => talk.busy, showing], toEnd)
watchEffect(() => {
  const inSight = (viewport.wide || talk.open) && !viewport.hidden && showing.value === 'talk' && atEnd.value
  if (inSight && talk.unread) talk.markRead()
})
defineExpose({ open })
</script>

<template>
  <div
    :class="sheet ? 'fixed inset-x-0 z-30 flex items-end justify-center bg-black/25' : 'h-full max-lg:hidden'"
    :style="sheet ? { top: `${viewport.top}px`, height: `${viewport.height}px` } : undefined"
    @click.self="close"
  >
    <!-- No key that is pressed in here reaches the table's shortcuts. -->
    <section
      ref="panel"
      aria-label="Talk"
      tabindex="-1"
      class="panel flex h-full w-full flex-col outline-none max-lg:max-h-120 max-lg:max-w-xl max-lg:animate-rise max-lg:overflow-y-auto max-lg:rounded-b-none"
      @keydown.stop
      @keydown.esc="close"
      @focusout="onFocusOut"
    >
      <slot v-if="sheet" />
      <div class="flex h-10 shrink-0 items-center border-b border-line pr-1 pl-4">
        <h2 class="mr-auto font-display text-lg font-bold">Talk</h2>
        <button v-if="talk.unread && !atEnd" class="button button-gold min-h-7 px-2" @click="toEnd">
          {{ talk.unread }} new ↓
        </button>
        <button
          v-else-if="mayReport && showing === 'talk'"
          class="button button-quiet min-h-9 px-2 font-normal"
          @click="showReports"
        >
          {{ account.me?.admin ? 'Moderate' : 'Report' }}
        </button>
        <button
          v-if="talk.speakers.length || showing !== 'talk'"
          ref="toggle"
          class="button button-quiet min-h-9 px-2 font-normal"
          :aria-expanded="showing !== 'talk'"
          @click="showing = showing === 'talk' ? 'mutes' : 'talk'"
        >
          {{ showing !== 'talk' ? 'Back to talk' : mutedCount ? `${mutedCount} muted` : 'Mute or block' }}
        </button>
        <button class="button button-quiet lg:hidden" aria-label="Close talk" @click="close">✕</button>
      </div>
      <div v-if="showing === 'reports'" class="min-h-10 grow basis-0"><ReportList /></div>
      <div v-else-if="showing === 'mutes'" class="min-h-10 grow basis-0 overflow-y-auto px-4 py-2 text-sm">
        <p class="text-muted">
          A mute hides what someone says, at every table, and they are not told. A block does that on all your devices,
          and stops their invitations too.
        </p>
        <div v-for="said in talk.speakers" :key="said.user.id" class="flex items-center gap-2">
          <label class="mr-auto flex min-w-0 items-center gap-1.5 overflow-clip py-2">
            <input
              type="checkbox"
              class="size-5 shrink-0"
              :checked="talk.isMuted(said.user)"
              @change="talk.toggleMute(said.user)"
            />
            Mute <PlayerName :who="talk.speakerOf(said)" />
          </label>
          <button
            v-if="session.user && !isBot(said.user)"
            class="button min-h-8 px-3"
            @click="blocks.has(said.user.id) ? blocks.unblock(said.user) : blocks.askToBlock(said.user)"
          >
            {{ blocks.has(said.user.id) ? 'Unblock' : 'Block' }}
            <span class="sr-only">{{ said.user.name }}</span>
          </button>
        </div>
      </div>
      <div
        v-else
        ref="list"
        class="relative flex min-h-10 grow basis-0 flex-col-reverse overflow-y-auto overscroll-contain px-4 py-1.5 text-sm -outline-offset-2"
        tabindex="0"
        @scroll="noteScroll"
      >
        <p v-if="talk.trouble || !talk.messages.length" class="m-auto text-center text-muted">
          {{ talk.trouble ?? (talk.channels.length ? 'Nobody has said anything yet.' : 'Loading…') }}
        </p>
        <ol>
          <li v-for="message in talk.messages" :key="message.id">
            <MessageText :message="message" class="py-0.5" />
          </li>
        </ol>
      </div>
      <MessageForm :phrases="phrases" />
    </section>
  </div>
  <div role="log" aria-live="polite" aria-label="New messages" class="sr-only">
    <MessageText v-for="message in talk.news" :key="message.id" :message="message" />
  </div>
</template>
