<script setup lang="ts">
import PillRow from '@/controls/PillRow.vue'
import { slowPace } from '@/words/deadlines'
import { timeControl } from '@/words/time'
import { CLOCKS, MOVE_SECONDS, type Pace } from './paces'

/** The slot replaces the hint beneath the choices. */
defineProps<{ liveOnly?: boolean }>()
const pace = defineModel<Pace>({ required: true })
const MODES: Pace['mode'][] = ['live', 'slow']
</script>

<template>
  <div class="space-y-2 text-sm">
    <PillRow v-if="!liveOnly" v-model="pace.mode" label="Pace" :choices="MODES" />
    <label class="flex items-center gap-2">
      <span class="min-w-15 opacity-80">{{ pace.mode === 'slow' ? 'Time' : 'Clock' }}</span>
      <select v-if="pace.mode === 'slow'" v-model="pace.moveSeconds" class="field min-w-0 grow">
        <option v-for="seconds in MOVE_SECONDS" :key="seconds" :value="seconds">{{ slowPace(seconds) }}</option>
      </select>
      <select v-else v-model="pace.clock" class="field min-w-0 grow">
        <option :value="null">None</option>
        <option v-for="clock in CLOCKS" :key="clock.initial" :value="clock">{{ timeControl(clock) }}</option>
      </select>
    </label>
    <p class="text-xs text-muted">
      <slot>{{
        pace.mode === 'slow'
          ? 'Come and go. Whoever misses a deadline loses.'
          : 'Everybody stays at the table until the end.'
      }}</slot>
    </p>
  </div>
</template>
