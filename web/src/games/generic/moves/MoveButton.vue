<script setup lang="ts">
import type { Action, ActionLook } from '@/protocol'
import AdviceMark from '@/table/AdviceMark.vue'
import type { Sentence } from '@/words/sentence'
import SentenceText from '@/words/SentenceText.vue'
import { useChoice } from './choice'

const TONES = { main: 'button-gold', plain: 'bg-black/25', danger: 'border-chalk/40 bg-[#a32b35] hover:bg-[#b5333e]' }

/** A button that makes a move. With `barred` it is disabled, and says that when it is pressed. `action` is what it sends. */
const { barred, tone = 'main' } = defineProps<{
  caption: Sentence
  tone?: ActionLook['tone']
  barred?: string
  action?: Action
}>()
const emit = defineEmits<{ press: [] }>()
const { note, pending, isAdvised } = useChoice()

function press() {
  if (pending.value) return
  note.value = barred ? [barred] : undefined
  if (!barred) emit('press')
}
</script>

<template>
  <button
    class="button relative max-w-full px-3 wrap-anywhere sm:px-4"
    :class="TONES[tone]"
    :aria-disabled="Boolean(barred || pending)"
    :aria-busy="pending !== null"
    :title="barred"
    @click.prevent="press"
  >
    <SentenceText :sentence="caption" />
    <AdviceMark v-if="action && isAdvised(action)" class="in-bar" />
  </button>
</template>
