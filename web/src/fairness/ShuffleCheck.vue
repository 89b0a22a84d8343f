<script setup lang="ts">
import { shallowRef } from 'vue'
import { useSession } from '@/account/session'
import ModalDialog from '@/controls/ModalDialog.vue'
import { saveFile } from '@/controls/saveFile'
import { Refusal, request } from '@/net/http'
import type { Randomness } from './randomness'
import { readReceipt } from './receipts'
import type { GameRecord } from './record'
import { judge, type Verdict } from './verdict'

const MARKS = {
  passed: { label: 'Passed', colour: 'text-accent', path: 'm6 10.5 3 3 5-6.5' },
  failed: { label: 'Failed', colour: 'text-danger', path: 'm7 7 6 6m0-6-6 6' },
  unchecked: { label: 'Not checked', colour: 'text-muted', path: 'M6.5 10h7' },
}

const { gameId } = defineProps<{ gameId: string; randomness: Randomness }>()
defineEmits<{ close: [] }>()
const session = useSession()
const checked = shallowRef<{ record: GameRecord; verdict: Verdict } | null>(null)
const trouble = shallowRef<string | null>(null)

async function check() {
  trouble.value = null
  try {
    const record = await request<GameRecord>('GET', `/games/${gameId}/record`)
    const userId = session.user?.id
    checked.value = { record, verdict: judge(record, userId, userId ? readReceipt(gameId, userId) : null) }
  } catch (error) {
    trouble.value = error instanceof Refusal ? error.message : 'What the server sent is not a game’s record.'
  }
}

/** Saves the very copy that was checked, since a server that is asked again could answer with another record. */
function download() {
  saveFile(`facedown-${gameId}.json`, new Blob([JSON.stringify(checked.value?.record)], { type: 'application/json' }))
}

check()
</script>

<template>
  <ModalDialog class="text-left" @close="$emit('close')">
    <template #title>
      <span :class="{ 'text-danger': checked?.verdict.state === 'failed' }">
        {{ checked?.verdict.title ?? `Check the ${randomness}` }}
      </span>
    </template>
    <div role="status" class="text-sm">
      <p v-if="checked" class="text-base">{{ checked.verdict.meaning }}</p>
      <ul v-if="checked" class="mt-3 space-y-2.5">
        <li v-for="{ state, text } in checked.verdict.findings" :key="text" class="flex gap-2.5">
          <svg
            viewBox="0 0 20 20"
            class="size-5 shrink-0 fill-none stroke-current stroke-[1.75]"
            :class="MARKS[state].colour"
            stroke-linecap="round"
            stroke-linejoin="round"
            role="img"
            :aria-label="MARKS[state].label"
          >
            <circle cx="10" cy="10" r="9" />
            <path :d="MARKS[state].path" />
          </svg>
          <span class="min-w-0 break-words">{{ text }}</span>
        </li>
      </ul>
      <p v-else-if="trouble">The record could not be fetched, so nothing was checked. {{ trouble }}</p>
      <p v-else class="flex items-center gap-3"><span class="spinner" />Fetching the record…</p>
    </div>
    <div v-if="checked" class="mt-4 space-y-2 border-t border-line pt-3 text-xs text-muted">
      <p>
        How it works: the server picks a secret number, the seed, and shows its fingerprint before you sit down. Your
        browser adds a random number of its own. All luck in the game follows from these numbers.
      </p>
      <p>Whoever runs the server can still see every secret, and could pick a deal by taking the last seat.</p>
      <p>
        To check that every deal and move followed the rules, run
        <code class="whitespace-nowrap">facedown verify</code> on the record.
      </p>
    </div>
    <div class="dialog-foot mt-3 flex flex-wrap justify-end gap-2">
      <button class="button px-3" @click="$emit('close')">Close</button>
      <button v-if="checked" class="button px-3" @click="download">Download the record</button>
      <button v-else-if="trouble" class="button button-main" @click="check">Retry</button>
    </div>
  </ModalDialog>
</template>
