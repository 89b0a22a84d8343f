<script setup lang="ts">
import { reactive, ref, useId, useTemplateRef } from 'vue'
import OptionField from '@/controls/OptionField.vue'
import { chosenOptions, fieldsOf } from '@/controls/optionFields'
import { pictureOf, termsOf } from '@/games/catalogue'
import BotLevel from '@/kinds/BotLevel.vue'
import { playerCounts } from '@/kinds/playerCounts'
import RulesDialog from '@/kinds/RulesDialog.vue'
import type { Kind, Level } from '@/protocol'
import { CLOCKS, NO_CLOCK } from './clockPresets'
import { useOpenTable } from './openTable'

const { kind } = defineProps<{ kind: Kind }>()
const { busy, open } = useOpenTable()
const heading = useId()
const form = useTemplateRef('form')
const picture = pictureOf(kind.kind)
const blurb = /^.*?[.!?](?=\s|$)/s.exec(kind.text)?.[0]

const fields = fieldsOf(kind.options)
const values = reactive(Object.fromEntries(fields.map((field) => [field.key, field.initial])))
const seats = ref(Math.min(...kind.seat_counts))
const roles = [...(termsOf(kind.kind).seats ?? [])]
const role = ref(roles[0])
const level = ref<Level>('easy')
const clock = ref(NO_CLOCK)
const unlisted = ref(false)
const unfolded = ref(false)
const readingRules = ref(false)

function start(bots: number) {
  if (form.value && !form.value.reportValidity()) return
  open({
    kind: kind.kind,
    seats: seats.value,
    seat: role.value ? roles.indexOf(role.value) : 0,
    bots: Array(bots).fill(level.value),
    options: { ...chosenOptions(fields, values), clock: CLOCKS.get(clock.value), unlisted: unlisted.value },
  })
}
</script>

<template>
  <section class="panel @container overflow-hidden shadow-sm" :aria-labelledby="heading">
    <div class="grid grid-cols-1 @2xl:grid-cols-2">
      <div class="felt isolate grid min-h-44 place-items-center overflow-hidden @2xl:min-h-64" aria-hidden="true">
        <component :is="picture" class="@2xl:scale-140" />
      </div>
      <div class="self-center p-4 @2xl:p-8">
        <div class="flex items-baseline justify-between gap-2">
          <h2 :id="heading" class="font-display text-2xl font-bold">{{ kind.title }}</h2>
          <span class="text-sm text-muted">{{ playerCounts(kind.seat_counts) }}</span>
        </div>
        <p class="mt-1 line-clamp-2 min-h-10 text-sm text-muted">{{ blurb }}</p>
        <div class="mt-3 grid grid-cols-2 gap-2">
          <button class="button button-main px-2" :aria-busy="busy" @click="start(seats - 1)">Play a bot</button>
          <button class="button px-2" :aria-busy="busy" @click="start(0)">Invite a friend</button>
        </div>
        <BotLevel v-model="level" :levels="kind.bots" class="mt-2" />
        <div class="-mx-3 mt-1 -mb-2 flex justify-between text-muted">
          <button class="button button-quiet" @click="readingRules = true">Rules</button>
          <button class="button button-quiet" :aria-expanded="unfolded" @click="unfolded = !unfolded">
            Options <span aria-hidden="true">{{ unfolded ? '▴' : '▾' }}</span>
          </button>
        </div>
        <form v-if="unfolded" ref="form" class="mt-3 space-y-2 border-t border-line pt-3 text-sm" @submit.prevent>
          <OptionField
            v-if="kind.seat_counts.length > 1"
            v-model="seats"
            :field="{ label: 'Players', input: 'select', choices: kind.seat_counts }"
          />
          <OptionField v-if="role" v-model="role" :field="{ label: 'Play as', input: 'select', choices: roles }" />
          <OptionField v-for="field in fields" :key="field.key" v-model="values[field.key]" :field="field" />
          <OptionField
            v-model="clock"
            :field="{
              label: 'Clock',
              hint: 'For each player, plus seconds a turn',
              input: 'select',
              choices: [...CLOCKS.keys()],
            }"
          />
          <OptionField
            v-model="unlisted"
            :field="{ label: 'Unlisted', hint: 'Only people with the link can find it', input: 'checkbox' }"
          />
        </form>
      </div>
    </div>
    <RulesDialog v-if="readingRules" :kind="kind" @close="readingRules = false" />
  </section>
</template>
