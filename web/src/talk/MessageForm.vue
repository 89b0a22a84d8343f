<script setup lang="ts">
import { computed, nextTick, onScopeDispose, useId, useTemplateRef } from 'vue'
import { useSession } from '@/account/session'
import type { ChatChannel } from '@/protocol'
import { useConnection } from '@/table/connection'
import { useTalk } from './talk'
import { ONLOOKERS, TABLE } from './writing'

const TYPING_MS = 4000

defineProps<{ phrases: string[] }>()
const talk = useTalk()
const session = useSession()
const connection = useConnection()
const form = useTemplateRef('form')
const id = useId()
const apart = computed(() => talk.target !== null && talk.target.name !== TABLE)
const unheard = computed(() => ONLOOKERS.includes(talk.target?.name ?? '') && !connection.latest?.result)
let timer: ReturnType<typeof setTimeout> | undefined

const stopTyping = () => (talk.typing = false)
const onPointer = ({ target }: Event) => form.value?.contains(target as Node) || stopTyping()

// Not v-model, which waits for the end of a composition: on Android, that is the end of each word.
function onInput({ target }: Event) {
  talk.draft = (target as HTMLInputElement).value
  talk.typing = true
  clearTimeout(timer)
  timer = setTimeout(stopTyping, TYPING_MS)
}

/** A table may focus a button of its own, which the next space in the message would press. */
function keepFocus({ target, relatedTarget }: FocusEvent) {
  if (talk.typing && (relatedTarget as Element | null)?.closest('main')) (target as HTMLElement).focus()
}

/** The choice goes when only the table is left to choose, and the focus must not go with it. */
async function choose(channel: ChatChannel) {
  talk.chosen = channel
  await nextTick()
  if (!form.value?.querySelector('[type=radio]')) form.value?.querySelector('input')?.focus()
}

addEventListener('pointerdown', onPointer, true)
onScopeDispose(() => removeEventListener('pointerdown', onPointer, true))
</script>

<template>
  <div v-if="!session.user" class="p-2">
    <button class="button w-full" @click="session.askName('browser')">Give a name to talk</button>
  </div>
  <form
    v-else-if="talk.target"
    ref="form"
    class="space-y-1.5 border-t lg:rounded-b-2xl border-line p-2 text-sm"
    :class="{ 'bg-gold/25': apart }"
    @submit.prevent="talk.send()"
    @keydown.tab="stopTyping"
  >
    <div v-if="apart || talk.choices.length > 1" role="radiogroup" aria-label="Write to" class="flex flex-wrap gap-1">
      <span class="mr-0.5 self-center" aria-hidden="true">To</span>
      <label
        v-for="channel in talk.choices"
        :key="channel.name"
        class="relative max-w-full rounded-full border border-muted/60 px-3 py-1.5 font-semibold wrap-anywhere has-checked:border-transparent lg:py-0.5"
        :class="
          channel.name === TABLE
            ? 'has-checked:bg-accent has-checked:text-on-accent'
            : 'has-checked:bg-gold has-checked:text-coal'
        "
      >
        <input
          type="radio"
          :name="id"
          :checked="channel.name === talk.target.name"
          class="absolute inset-0 size-full cursor-pointer appearance-none rounded-full"
          @change="choose(channel)"
        />
        <bdi>{{ channel.label }}</bdi>
      </label>
    </div>
    <div
      v-if="!talk.closed"
      role="group"
      aria-label="Phrases"
      class="flex max-h-19 flex-wrap gap-1 overflow-y-auto lg:max-h-13"
      :class="{ 'max-lg:hidden': talk.draft }"
    >
      <button
        v-for="phrase in phrases"
        :key="phrase"
        type="button"
        class="button min-h-9 max-w-full rounded-full px-2.5 font-normal wrap-anywhere -outline-offset-2 lg:min-h-6 lg:px-2 lg:text-xs"
        @mousedown.prevent
        @click="talk.send(phrase)"
      >
        {{ phrase }}
      </button>
    </div>
    <p v-if="talk.notice" :id="id" class="font-semibold wrap-anywhere">{{ talk.notice }}</p>
    <p v-else-if="talk.problem" :id="id" role="alert" class="font-semibold wrap-anywhere">
      Not sent. {{ talk.problem }}
    </p>
    <p v-else-if="unheard" :id="id" class="text-xs">The players can read this only after the game.</p>
    <div class="flex gap-1.5">
      <!-- The field is never disabled: it would lose the focus, and the next keys would go to the table. -->
      <input
        :value="talk.draft"
        class="field w-0 flex-1 placeholder:text-muted max-lg:text-base"
        dir="auto"
        autocomplete="off"
        enterkeyhint="send"
        :aria-label="`Message to: ${talk.target.label}`"
        :placeholder="`To: ${talk.target.label}`"
        :aria-describedby="talk.notice || talk.problem || unheard ? id : undefined"
        data-draft
        @input="onInput"
        @blur="keepFocus"
      />
      <button
        class="button"
        :class="apart ? 'button-gold' : 'button-main'"
        :aria-disabled="talk.notice !== ''"
        :aria-busy="talk.busy"
        @mousedown.prevent
      >
        Say
      </button>
    </div>
  </form>
</template>
