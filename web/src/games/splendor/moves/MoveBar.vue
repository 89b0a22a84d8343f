<script setup lang="ts">
import { computed, nextTick, ref, useId, useTemplateRef, watch } from 'vue'
import { useKey } from '@/table/keys'
import { useTable } from '@/table/context'
import { spelled, tally, TOKENS } from '../model/gems'
import MarksDialog from '../pieces/MarksDialog.vue'
import TokenChip from '../pieces/TokenChip.vue'
import CardOffer from './CardOffer.vue'
import { useChoice } from './choice'
import TokenPiles from './TokenPiles.vue'

const { snapshot, pending, act } = useTable()
const { picked, target, offers, handful, advice, offered, pick, clear } = useChoice()
const bar = useTemplateRef('bar')
const adviceId = useId()
const explaining = ref(false)

const discarding = computed(() => Boolean(offered('discard')))
const pass = computed(() => offered('pass'))
const choosing = computed(() => target.value !== null || picked.value.length > 0)
const hint = computed(() => {
  if (offered('noble')) return 'More than one noble would visit you. Choose one.'
  if (pass.value) return 'There is nothing to take, reserve or buy.'
  if (offers.value.length) return offered('take') ? 'Pick tokens or a card.' : 'Pick a card.'
  return ''
})

/** The element that had the focus before this bar took it, and that gets it back. */
let origin: Element | null = null

async function focusConfirm() {
  if (!bar.value?.contains(document.activeElement)) origin = document.activeElement
  await nextTick()
  bar.value?.querySelector<HTMLElement>('[data-confirm]')?.focus({ preventScroll: true })
}

watch(target, (now) => now && focusConfirm())
watch(choosing, (now) => {
  if (now || !bar.value?.contains(document.activeElement)) return
  if (origin instanceof HTMLElement) origin.focus({ preventScroll: true })
})

useKey('Escape', clear)
TOKENS.forEach((token, index) =>
  useKey(String(index + 1), () => {
    pick(token)
    void focusConfirm()
  }),
)
</script>

<template>
  <div
    ref="bar"
    role="group"
    aria-label="Your move"
    :aria-busy="pending !== null"
    class="bottom-1 z-10 flex min-h-13 flex-wrap items-center justify-end gap-x-2 gap-y-1 rounded-xl bg-[color-mix(in_srgb,var(--color-felt-edge)_60%,black)] px-2.5 py-1.5 text-sm"
    :class="{ 'sticky shadow-lg ring-1 ring-gold/60': choosing || discarding || pass }"
  >
    <TokenPiles
      v-if="discarding"
      aria-label="Your tokens"
      :stack="`tokens.${snapshot.you.seat}`"
      open
      class="my-1 w-full max-w-76 gap-2! @3xl:mr-2"
    />
    <CardOffer v-if="target" :key="target.card ?? target.tier" :target="target" />
    <template v-else-if="picked.length || discarding">
      <p class="flex flex-1 items-center gap-1" aria-live="polite">
        <TokenChip v-for="(token, index) in picked" :key="index" :token="token" class="w-7 shrink-0 animate-rise" />
        <span class="sr-only">{{ spelled(tally(picked)) }}</span>
        <span v-if="advice" :id="adviceId" class="ml-1 leading-tight">{{ advice }}</span>
      </p>
      <button
        class="button button-gold"
        data-confirm
        :aria-disabled="!handful"
        :aria-describedby="advice ? adviceId : undefined"
        @click="handful && act(handful)"
      >
        {{ discarding ? 'Return' : 'Take' }}
      </button>
    </template>
    <template v-else>
      <p class="min-w-0 flex-1">
        {{ hint }}
        <span v-if="offered('take')" class="text-chalk/75 @max-4xl:hidden">Keys 1 to 5 pick tokens.</span>
      </p>
      <button v-if="pass" class="button button-gold" @click="act(pass)">Pass</button>
      <p
        v-if="snapshot.table.vars.last_round && !snapshot.result"
        class="animate-rise rounded-full bg-[#cc2536] px-3 py-1 font-bold text-white"
      >
        Last round
      </p>
      <p v-else class="text-chalk/75">Round {{ snapshot.table.vars.round }}</p>
      <button
        class="button w-10 rounded-full px-0"
        aria-label="What the marks mean"
        title="What the marks mean"
        @click="explaining = true"
      >
        ?
      </button>
    </template>
    <span v-if="pending" class="spinner mx-3" />
    <button v-else-if="choosing" class="button w-10 px-0" aria-label="Cancel" aria-keyshortcuts="Escape" @click="clear">
      <svg viewBox="0 0 12 12" class="size-3 stroke-current stroke-2" aria-hidden="true">
        <path d="m1 1 10 10M11 1 1 11" />
      </svg>
    </button>
    <MarksDialog v-if="explaining" @close="explaining = false" />
  </div>
</template>
