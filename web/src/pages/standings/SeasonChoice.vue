<script setup lang="ts">
import { computed, ref } from 'vue'
import { isDay, nameOf, type Season, usualSeasons } from './seasons'

const OWN = 'Own dates'
const ENDS = { from: 'First day', to: 'Last day' } as const

const season = defineModel<Season>({ required: true })
const usual = usualSeasons()
/** The fields stay while dates are typed, even if those happen to be this month's. */
const choseOwn = ref(false)
const choice = computed({
  get: () => (!choseOwn.value && nameOf(season.value)) || OWN,
  set(name) {
    choseOwn.value = name === OWN
    season.value = usual[name] ?? season.value
  },
})

function setDay(end: keyof Season, { target }: Event) {
  const { value } = target as HTMLInputElement
  choseOwn.value = true
  if (!value || isDay(value)) season.value = { ...season.value, [end]: value }
}
</script>

<template>
  <label class="grid gap-0.5">
    <span class="px-1 text-muted">Season</span>
    <select v-model="choice" class="field min-w-0">
      <option v-for="name in [...Object.keys(usual), OWN]" :key="name">{{ name }}</option>
    </select>
  </label>
  <template v-if="choice === OWN">
    <label v-for="(label, end) in ENDS" :key="end" class="grid gap-0.5">
      <span class="px-1 text-muted">{{ label }}</span>
      <input type="date" class="field w-full min-w-0" :value="season[end]" @change="setDay(end, $event)" />
    </label>
  </template>
</template>
