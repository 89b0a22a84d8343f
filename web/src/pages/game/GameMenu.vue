<script setup lang="ts">
import { computed, ref } from 'vue'
import { useQuestions } from '@/feedback/questions'
import { useKinds } from '@/kinds/kinds'
import { useLeaveGuard } from '@/navigation/leaveGuard'
import { hasNoSay } from '@/protocol/status'
import RulesDialog from '@/rules/RulesDialog.vue'
import { useConnection } from '@/table/connection'
import { useTable } from '@/table/context'
import type { Screen } from '@/games/screen'
import { useSeating } from '@/table/seating'
import { leaveWarning, resignWarning, stepAwayWarning } from '@/words/warnings'

const { screen } = defineProps<{ screen: Screen }>()
const { about, leaving, staysIn } = screen
const { snapshot, playing, tell } = useTable()
const seating = useSeating(snapshot.value.id)
const questions = useQuestions()
const connection = useConnection()
const kinds = useKinds()

const kind = computed(() => about ?? kinds.about(snapshot.value.kind))
const policy = computed(() => kinds.find(snapshot.value.kind))
const { move_seconds: pace, rated, tournament } = snapshot.value
const leavingResigns = Boolean(pace || rated || tournament)
const pauses = computed(() => !staysIn?.includes(snapshot.value.phase ?? ''))
const mayLeave = computed(() => !leavingResigns && pauses.value)
const readingRules = ref(false)
const inGame = computed(() => playing.value && !hasNoSay(snapshot.value.seats[snapshot.value.you.seat ?? -1]))
const crowded = computed(() => inGame.value && Boolean(leaving) && !leavingResigns)

async function confirm(title: string, text: string, choice: string) {
  return (await questions.ask({ title, text, choices: [choice], cancel: 'Keep playing' })) !== null
}

async function resign() {
  const cost = policy.value ? resignWarning(snapshot.value, policy.value) : 'You give up, and cannot take it back.'
  if (await confirm('Resign this game?', cost, 'Resign')) tell({ type: 'resign' })
}

async function leave(cost: string) {
  if (await confirm('Leave this game?', leaveWarning(snapshot.value, cost), 'Leave')) seating.leave()
}

useLeaveGuard(async () => {
  // In a slow game, stepping away costs nothing.
  if (pace || !inGame.value || !connection.latest) return true
  const cost = policy.value && stepAwayWarning(snapshot.value, policy.value, kinds.graceSeconds, pauses.value)
  const choice = tournament ? 'Step away' : 'Go to the lobby'
  return confirm('Step away from the table?', cost ?? 'The game goes on without you.', choice)
})
</script>

<template>
  <span v-if="snapshot.you.seat === null && snapshot.status === 'playing'" class="px-2 text-sm text-muted">
    {{ snapshot.you.role === 'observer' ? 'Observing' : 'Watching' }}
  </span>
  <button v-if="kind" class="button button-quiet" @click="readingRules = true">
    <!-- With Resign and Leave beside it, a phone has no room for the word. -->
    <span :class="{ 'max-sm:sr-only': crowded }">Rules</span>
    <span v-if="crowded" class="size-5 rounded-full border-2 text-xs/4 sm:hidden" aria-hidden="true">?</span>
  </button>
  <button v-if="inGame" class="button button-quiet" :class="{ 'max-sm:text-xs': crowded }" @click="resign">
    Resign
  </button>
  <button v-if="inGame && leaving && mayLeave" class="button button-quiet max-sm:text-xs" @click="leave(leaving)">
    Leave
  </button>
  <RulesDialog
    v-if="kind && readingRules"
    :kind="snapshot.kind"
    :about="kind"
    :move-seconds="pace"
    @close="readingRules = false"
  />
</template>
