<script setup lang="ts">
import { computed, useTemplateRef, watch } from 'vue'
import { useTaps } from '@/controls/taps'
import type { ActionRule, Rules } from '@/protocol'
import { hasNoSay } from '@/protocol/status'
import { useTable } from '@/table/context'
import { useKey } from '@/table/keys'
import SentenceText from '@/words/SentenceText.vue'
import type { Spread } from '../model/layout'
import { titleOf } from '../model/wording'
import { captionOf, instruction, pieceText, shortfall } from './captions'
import { useChoice } from './choice'
import ChoiceForm from './ChoiceForm.vue'
import { focusFirst, moveFocus, useFocusKeeper } from './focus'
import MoveButton from './MoveButton.vue'
import { lookOf, type Offer, type Progress } from './offers'
import OpenMove from './forms/OpenMove.vue'
import PreviewChoice from './PreviewChoice.vue'
import UnlistedAction from './UnlistedAction.vue'

const MOST_BUTTONS = 4
const NOTE_MS = 6000
/** Most moves are answered sooner than this, and a word about them would only flicker. */
const SLOW_MS = 600

const { rules, spreads } = defineProps<{ rules: Rules; spreads: Spread[] }>()
const { snapshot, playing, pending, act } = useTable()
const { asked, decision, offers, path, left, ready, considered, barredActions, note, shown, cancel } = useChoice()
const taps = useTaps()
const caption = (offer: Offer) => captionOf(offer, { rules, snapshot: asked.value.snapshot })
/** A list that is not whole yet is worded by what has been picked, and not by one of the ways to finish it. */
const shortCaption = ({ offer, picked }: Progress) =>
  caption({ ...offer, label: null, fields: [], action: { ...offer.action, ...picked } })

function needsForm(listed: Offer[]): boolean {
  const { fields = [], look } = listed[0] ?? {}
  if (fields.length !== 1) return fields.length > 1 && listed.length > 1
  return listed.length > MOST_BUTTONS && look?.fields?.[fields[0]!]?.picks !== 'option'
}

/** What the bar has for each type of action, in the order of the rules. */
const groups = computed(() =>
  rules.actions.map((rule) => {
    const listed = ready.value.filter((offer) => offer.rule === rule && !offer.touches.length)
    const lists = left.value.filter(({ offer, step }) => offer.rule === rule && !offer.form && step?.several)
    // Of the lists that are still too short, the nearest to its end shows what the picks are for.
    const short = lists.filter(({ missing }) => missing).sort((one, other) => one.missing - other.missing)[0]
    return {
      rule,
      buttons: needsForm(listed) ? [] : listed,
      narrowing: needsForm(listed) && listed,
      short: listed.length && path.value.length ? undefined : short,
      open: offers.value.find((offer) => offer.rule === rule && offer.form),
      barred: barredActions.value.find((each) => each.rule === rule)?.why,
    }
  }),
)
const hasManyForms = computed(() => groups.value.filter(({ narrowing, open }) => narrowing || open).length > 1)
const hint = computed(
  () =>
    pieceText(path.value.at(-1), spreads) ??
    instruction(left.value.filter(({ offer, step }) => !offer.form && !step?.several)),
)
/** A note lies over the table's edge, unless the bar has no control for it to hide. */
const isBare = computed(
  () =>
    !path.value.length &&
    !unlisted.value.length &&
    groups.value.every(
      ({ buttons, narrowing, short, open, barred }) => !(buttons.length || narrowing || short || open || barred),
    ),
)
const unlisted = computed(() => {
  const { phase, you, seats } = snapshot.value
  if (!playing.value || hasNoSay(seats[you.seat!])) return []
  return rules.actions.filter(({ listed, phases }) => !listed && phases.includes(phase!))
})

/** Choosing nobody, or nothing, is seldom the main thing to do. */
const toneOf = ({ look, action }: Offer) => (Object.values(action).includes(null) ? 'plain' : look.tone)

function barredCaption(rule: ActionRule): string {
  const { label } = lookOf(rules, rule)
  return label && !label.includes('{') ? label : titleOf(rule)
}

function pressCancel() {
  taps.shield()
  cancel()
}

watch([note, pending], ([said, sent], _, onCleanup) => {
  const timer = sent
    ? setTimeout(() => (note.value ??= ['Sending…']), SLOW_MS)
    : setTimeout(() => said && (note.value = undefined), NOTE_MS)
  onCleanup(() => clearTimeout(timer))
})
watch(pending, () => (note.value = undefined))

useKey('Escape', cancel)
useKey('ArrowRight', focusFirst)
useFocusKeeper(useTemplateRef('bar'), () => [groups.value, shown.value, pending.value, decision.value])
</script>

<template>
  <div
    ref="bar"
    data-moves
    role="group"
    aria-label="Your moves"
    tabindex="-1"
    class="relative w-full outline-none"
    @keydown="moveFocus"
    @keydown.up.self.prevent="focusFirst"
  >
    <div
      aria-live="polite"
      class="pointer-events-none absolute inset-x-1.5 z-30 flex items-center justify-center"
      :class="isBare ? 'inset-y-0' : 'bottom-full'"
    >
      <p
        v-if="note"
        class="max-w-full rounded-xl border border-coal bg-chalk px-3 py-1.5 text-center text-sm font-semibold wrap-anywhere text-coal shadow-lg"
      >
        <SentenceText :sentence="note" />
      </p>
    </div>
    <div
      class="flex max-h-[45dvh] min-h-13 flex-wrap content-center-safe items-center justify-center gap-1.5 overflow-y-auto p-1 sm:gap-2 low:min-h-12"
      :class="hasManyForms ? 'many-forms' : 'one-form'"
    >
      <p v-if="hint" class="move-hint">{{ hint }}</p>
      <template v-for="{ rule, buttons, narrowing, short, open, barred } in groups" :key="`${decision} ${rule.type}`">
        <MoveButton
          v-for="(offer, index) in buttons"
          :key="index"
          :caption="caption(offer)"
          :tone="toneOf(offer)"
          :action="offer.action"
          @press="act(offer.action)"
        />
        <ChoiceForm v-if="narrowing" :offers="narrowing" />
        <template v-if="short">
          <p aria-live="polite" class="move-hint">{{ shortfall(short) }}</p>
          <MoveButton :caption="shortCaption(short)" :tone="short.offer.look.tone" :barred="shortfall(short)" />
        </template>
        <OpenMove v-if="open" v-show="left.some(({ offer }) => offer === open)" :offer="open" :spreads="spreads" />
        <PreviewChoice v-if="rule === left.find(({ offer }) => offer.touches.length)?.offer.rule && considered" />
        <MoveButton v-if="barred" :caption="[barredCaption(rule)]" tone="plain" :barred="barred" />
      </template>
      <button
        v-if="path.length"
        class="button button-quiet"
        aria-keyshortcuts="Escape"
        :aria-disabled="pending !== null"
        @click="pressCancel"
      >
        Cancel
      </button>
      <UnlistedAction v-for="rule in unlisted" :key="rule.type" :rule="rule" />
    </div>
  </div>
</template>

<style scoped>
/* The fields of a lone form share the bar's rows with the other buttons. On a phone they have the upper row. */
:deep(.move-form) {
  display: contents;
}

:deep(.move-fields),
.many-forms :deep(.move-form) {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  justify-content: center;
  gap: 0.375rem 0.5rem;
  max-width: 100%;
}

.one-form :deep(.move-fields:has([type='range'])) {
  flex: 1 1 19rem;
  max-width: min(100%, 30rem);
}

.many-forms :deep(.move-form) {
  padding: 0.375rem;
  border-radius: 1rem;
  background: #00000040;
}

/* Gold is kept for the buttons that make a move. */
@media (forced-colors: none) {
  :deep(.chip[aria-pressed='true']) {
    border-color: var(--color-chalk);
    background: #00000059;
    box-shadow: inset 0 0 0 2px var(--color-chalk);
    color: inherit;
  }
}

:deep(.move-hint) {
  font-size: 0.875rem;
  text-align: center;
  overflow-wrap: anywhere;
}

@media (width < 40rem) {
  .one-form :deep(.move-fields) {
    flex-basis: 100%;
    order: -1;
  }

  :deep(.move-hint) {
    flex: 1 1 6rem;
    max-width: max-content;
    order: -1;

    @media (height < 44rem) {
      font-size: 0.75rem;
      line-height: 0.875rem;
    }
  }

  /* A caption with a long number takes two lines, so that the buttons keep to one row. */
  .one-form:has([type='range']) :deep(.button) {
    flex: 1 1 5rem;
    max-width: max-content;
    padding-block: 0;
    line-height: 1.15;
    white-space: normal;
  }
}
</style>
