<script setup lang="ts">
import { computed, onBeforeUnmount, ref } from 'vue'
import { useKinds } from '@/app/kinds'
import { useQuestions } from '@/app/questions'
import { useRoute } from '@/app/route'
import RulesDialog from '@/app/RulesDialog.vue'
import type { Screen } from '@/games/screen'
import { useTable } from './context'
import { useSeating } from './seating'

const { screen } = defineProps<{ screen: Screen }>()
const { about, leaving, staysIn, away } = screen
const { snapshot, playing, tell } = useTable()
const seating = useSeating(snapshot.value.id)
const questions = useQuestions()
const route = useRoute()
const kinds = useKinds()

const kind = computed(() => about ?? kinds.find(snapshot.value.kind))
const readingRules = ref(false)
const inGame = computed(() => playing.value && !snapshot.value.seats[snapshot.value.you.seat ?? -1]?.resigned)

async function confirm(title: string, text: string, choice: string) {
  return (await questions.ask({ title, text, choices: [choice], cancel: 'Keep playing' })) !== null
}

async function resign() {
  if (await confirm('Resign this game?', 'You give up, and cannot take it back.', 'Resign')) tell({ type: 'resign' })
}

async function leave(cost: string) {
  if (await confirm('Leave this game?', cost, 'Leave')) seating.leave()
}

const AWAY = 'The game goes on. If you stay away for long, you forfeit or a bot takes over your seat.'
route.guard = async () => !inGame.value || confirm('Step away from the table?', away ?? AWAY, 'Go to the lobby')
onBeforeUnmount(() => (route.guard = null))
</script>

<template>
  <span v-if="snapshot.you.seat === null && snapshot.status === 'playing'" class="px-2 text-sm text-muted">
    {{ snapshot.you.role === 'observer' ? 'Observing' : 'Watching' }}
  </span>
  <button v-if="kind" class="button button-quiet" @click="readingRules = true">Rules</button>
  <button v-if="inGame" class="button button-quiet" @click="resign">Resign</button>
  <button
    v-if="inGame && leaving && !staysIn?.includes(snapshot.phase ?? '')"
    class="button button-quiet"
    @click="leave(leaving)"
  >
    Leave
  </button>
  <RulesDialog v-if="kind && readingRules" :kind="kind" @close="readingRules = false" />
</template>
