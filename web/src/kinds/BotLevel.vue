<script setup lang="ts">
import { computed } from 'vue'
import type { Kind, Level } from '@/protocol'
import { levelName, offeredLevels } from './botLevels'
import PillRow from '@/controls/PillRow.vue'

const { kind } = defineProps<{ kind: Kind }>()
const level = defineModel<Level>({ required: true })
const name = computed({
  get: () => levelName(level.value, kind)!,
  set: (chosen) => (level.value = kind.bots.find((each) => levelName(each, kind) === chosen)!),
})
</script>

<template>
  <div>
    <PillRow v-model="name" label="Bot level" :choices="offeredLevels(kind).map((each) => levelName(each, kind)!)" />
    <p v-if="name === 'search'" class="mt-1 text-xs opacity-80">
      This bot tries moves out, but may be no better than Easy in this game.
    </p>
  </div>
</template>
