<script setup lang="ts">
import { computed, ref, watchEffect } from 'vue'
import { useKey } from '@/table/keys'
import type { Rules } from '@/protocol'
import { hasNoSay } from '@/protocol/status'
import { useTable } from '@/table/context'
import { hasDice } from '../model/pieces'
import { formatChoice, titleOf } from '../model/wording'
import { useChoice } from './choice'
import ChoiceForm from './ChoiceForm.vue'
import type { Offer } from './offers'
import OpenMove from './OpenMove.vue'
import UnlistedAction from './UnlistedAction.vue'

const MOST_BUTTONS = 4

const { rules } = defineProps<{ rules: Rules }>()
const { snapshot, playing, pending, act } = useTable()
const { open, ready, path, marks } = useChoice()
const dice = hasDice(rules.decks)

const groups = computed(() =>
  rules.actions.flatMap((rule) => {
    const offers = ready.value.filter((offer) => offer.rule === rule)
    const form = offers.length > MOST_BUTTONS || (offers[0]?.fields.length ?? 0) > 1
    return offers.length ? { type: rule.type, offers, form } : []
  }),
)
const openMoves = computed(() =>
  rules.actions.flatMap((rule) => {
    const forms = open.value.filter(({ type }) => type === rule.type)
    return forms.length ? { rule, forms, key: JSON.stringify(forms) } : []
  }),
)
const unlisted = computed(() => {
  const { phase, you, seats } = snapshot.value
  if (!playing.value || hasNoSay(seats[you.seat!])) return []
  return rules.actions.filter(({ listed, phases }) => !listed && phases.includes(phase!))
})

/** Once the bar has been needed it keeps its room, so that the table does not jump at every turn. */
const needed = ref(false)
watchEffect(() => (needed.value ||= [groups, openMoves, unlisted].some(({ value }) => value.length > 0)))

function caption({ rule, action, fields: [field] }: Offer): string {
  if (!field || !(field in action)) return titleOf(rule)
  return `${titleOf(rule)}: ${formatChoice(action[field], field, snapshot.value.seats)}`
}

const cancel = () => pending.value || (path.value = [])
useKey('Escape', cancel)
</script>

<template>
  <div
    role="group"
    aria-label="Your moves"
    class="flex max-w-full flex-wrap items-center justify-center gap-2"
    :class="needed ? 'min-h-13' : 'empty:hidden'"
  >
    <template v-for="{ type, offers, form } in groups" :key="type">
      <ChoiceForm v-if="form" :offers="offers" :dice="dice" />
      <template v-else>
        <button
          v-for="(offer, index) in offers"
          :key="index"
          class="button button-gold max-w-full"
          :title="String(offer.rule.schema.description ?? '')"
          @click="act(offer.action)"
        >
          {{ caption(offer) }}
        </button>
      </template>
    </template>
    <OpenMove v-for="{ rule, forms, key } in openMoves" :key="key" :rule="rule" :forms="forms" />
    <p v-if="pending && needed" class="flex items-center gap-2 text-sm"><span class="spinner" />Sending…</p>
    <template v-else-if="path.length && !pending">
      <p v-if="marks.size" class="text-sm font-semibold text-gold">Now choose where</p>
      <button class="button" aria-keyshortcuts="Escape" @click="cancel">Cancel</button>
    </template>
    <UnlistedAction v-for="rule in unlisted" :key="rule.type" :rule="rule" />
  </div>
</template>
