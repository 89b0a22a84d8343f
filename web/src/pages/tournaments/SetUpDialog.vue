<script setup lang="ts">
import { computed, reactive, ref, shallowRef, useId, watch } from 'vue'
import { useRouter } from 'vue-router'
import { useSession } from '@/account/session'
import ModalDialog from '@/controls/ModalDialog.vue'
import OptionField from '@/controls/OptionField.vue'
import { vInSight } from '@/controls/sight'
import { useAttempts } from '@/feedback/attempts'
import { hasOwnScreen } from '@/games/catalogue'
import { useKinds } from '@/kinds/kinds'
import PillRow from '@/controls/PillRow.vue'
import { tournamentPath } from '@/navigation/addresses'
import { request } from '@/net/http'
import { randomHex } from '@/net/random'
import PaceChoice from '@/newTable/PaceChoice.vue'
import { canBeRated, canBeSlow, MOVE_SECONDS } from '@/newTable/paces'
import RatedChoice from '@/newTable/RatedChoice.vue'
import type { Tournament } from '@/protocol'
import { SYSTEMS } from '@/tournaments/wording'
import { formatSpan } from '@/words/deadlines'
import { BREAK_SECONDS, choicesFor, gameFields, requestFor, SECONDS_TO_SIT, tableSizes, usualPlan } from './plan'

const MOST_ROUNDS = 40
const ABOUT: Record<Tournament['system'], { text: string; rounds: string }> = {
  swiss: {
    text: 'A few rounds, each against players who have done about as well as you. Suits one evening.',
    rounds: 'Leave it empty for enough to find a winner.',
  },
  round_robin: {
    text: 'Everybody meets everybody. Suits a small group, or a league over weeks.',
    rounds: 'Leave it empty to play until all have met.',
  },
}

/** It stays mounted while it is not `shown`, so that a stray tap beside it loses none of the choices. */
defineProps<{ shown: boolean }>()
defineEmits<{ close: [] }>()
const session = useSession()
const router = useRouter()
const { busy, problem, attempt } = useAttempts()
const group = useId()
/** The same for every try, so that one whose answer was lost makes no second tournament. */
const id = randomHex()

const offered = useKinds()
  .all.filter((kind) => tableSizes(kind).length)
  .sort((a, b) => Number(hasOwnScreen(b.kind)) - Number(hasOwnScreen(a.kind)))
const kind = shallowRef(offered[0]!)
const plan = reactive(usualPlan(kind.value))
const unfolded = ref(false)
const isSlow = computed(() => plan.pace.mode === 'slow')

watch(kind, (chosen) => {
  Object.assign(plan, choicesFor(chosen))
  if (!canBeSlow(chosen)) plan.pace.mode = 'live'
})

async function create() {
  const tournament = await request<Tournament>('POST', '/tournaments', { id, ...requestFor(kind.value, plan) })
  await router.push(tournamentPath(tournament.id))
}
</script>

<template>
  <ModalDialog v-if="shown" title="Set up a tournament" class="wrap-anywhere" @close="$emit('close')">
    <!-- The focus starts here, or a phone would cover the form with its keyboard. -->
    <button class="button button-quiet absolute top-1 right-1" aria-label="Close" autofocus @click="$emit('close')">
      ✕
    </button>
    <form class="space-y-2 text-sm" @submit.prevent="attempt(() => session.withLogin(create))">
      <label class="flex items-center gap-2">
        <span class="min-w-15 opacity-80">Name</span>
        <input v-model="plan.name" required maxlength="60" dir="auto" class="field w-0 grow text-base" />
      </label>
      <label class="flex items-center gap-2">
        <span class="min-w-15 opacity-80">Game</span>
        <select v-model="kind" class="field min-w-0 grow">
          <option v-for="each in offered" :key="each.kind" :value="each">{{ each.title }}</option>
        </select>
      </label>
      <PillRow v-if="tableSizes(kind).length > 1" v-model="plan.seats" label="Per table" :choices="tableSizes(kind)" />
      <div role="radiogroup" aria-label="Pairing" class="space-y-1">
        <label
          v-for="(title, system) in SYSTEMS"
          :key="system"
          class="flex cursor-pointer items-center gap-3 rounded-lg border border-line px-3 py-1.5 has-checked:border-accent has-checked:bg-accent/6"
        >
          <input v-model="plan.system" type="radio" :name="group" :value="system" class="size-4 shrink-0" />
          <span>
            <b class="block">{{ title }}</b>
            <span class="block text-xs opacity-80">{{ ABOUT[system].text }}</span>
          </span>
        </label>
      </div>
      <OptionField
        v-model="plan.rounds"
        :field="{ label: 'Rounds', hint: ABOUT[plan.system].rounds, input: 'number', min: 1, max: MOST_ROUNDS }"
      />
      <PaceChoice v-model="plan.pace" :live-only="!canBeSlow(kind)">
        <template v-if="isSlow">Each round takes days. Whoever misses a move’s deadline loses that game.</template>
        <b v-else-if="!plan.pace.clock" class="text-danger">Without a clock, one idle player holds up the round.</b>
        <template v-else>A round waits for its last game. The clock keeps that short.</template>
      </PaceChoice>
      <RatedChoice
        v-if="canBeRated(kind)"
        v-model="plan.rated"
        hint="The games count for people’s ratings, unless a table needs a bot."
      />
      <OptionField v-model="plan.play" :field="{ label: 'I play too', input: 'checkbox' }" />
      <button
        type="button"
        class="button button-quiet -ml-3 text-accent"
        :aria-expanded="unfolded"
        @click="unfolded = !unfolded"
      >
        More options <span aria-hidden="true">{{ unfolded ? '▴' : '▾' }}</span>
      </button>
      <div v-if="unfolded" v-in-sight class="space-y-2">
        <label class="flex items-center justify-between gap-3">
          <span>
            <b class="block font-semibold">Time to sit down</b>
            <span class="block text-xs text-muted">Whoever comes later loses the round.</span>
          </span>
          <select v-if="isSlow" v-model="plan.slowSecondsToSit" class="field shrink-0">
            <option :value="null">As for a move</option>
            <option v-for="seconds in MOVE_SECONDS" :key="seconds" :value="seconds">{{ formatSpan(seconds) }}</option>
          </select>
          <select v-else v-model="plan.secondsToSit" class="field shrink-0">
            <option v-for="seconds in SECONDS_TO_SIT" :key="seconds" :value="seconds">{{ formatSpan(seconds) }}</option>
          </select>
        </label>
        <label class="flex items-center justify-between gap-3">
          <b class="font-semibold">Break between rounds</b>
          <select v-model="plan.breakSeconds" class="field shrink-0">
            <option v-for="seconds in BREAK_SECONDS" :key="seconds" :value="seconds">{{ formatSpan(seconds) }}</option>
          </select>
        </label>
        <OptionField
          v-for="field in gameFields(kind)"
          :key="kind.kind + field.key"
          v-model="plan.values[field.key]"
          :field="field"
        />
      </div>
      <div class="dialog-foot">
        <p role="alert" class="text-danger" :class="{ 'mb-2': problem }">{{ problem }}</p>
        <button class="button button-main w-full" :aria-busy="busy">Set it up</button>
      </div>
    </form>
  </ModalDialog>
</template>
