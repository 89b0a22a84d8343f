<script setup lang="ts">
import { computed, reactive, ref, shallowRef, useTemplateRef, watch } from 'vue'
import { useSession } from '@/account/session'
import ModalDialog from '@/controls/ModalDialog.vue'
import OptionField from '@/controls/OptionField.vue'
import { chosenOptions, fieldsOf } from '@/controls/optionFields'
import { vInSight } from '@/controls/sight'
import { useTaps } from '@/controls/taps'
import { lazyComponent } from '@/feedback/lazyComponent'
import ToastList from '@/feedback/ToastList.vue'
import { pictureOf, termsOf } from '@/games/catalogue'
import BotLevel from '@/kinds/BotLevel.vue'
import PillRow from '@/controls/PillRow.vue'
import { countsFor, playerCounts, usualCount } from '@/kinds/playerCounts'
import type { Kind, Level, User } from '@/protocol'
import RulesDialog from '@/rules/RulesDialog.vue'
import { useOpenTable } from './openTable'
import PaceChoice from './PaceChoice.vue'
import { canBeRated, canBeSlow, tableOptions, usualPace } from './paces'
import RatedChoice from './RatedChoice.vue'

const PersonPicker = lazyComponent('The list of people', () => import('@/people/PersonPicker.vue'))

/** It stays mounted while it is not `shown`, so that a stray tap beside it loses none of the choices. */
const { kind } = defineProps<{ kind: Kind; shown: boolean }>()
defineEmits<{ close: [] }>()
const session = useSession()
const { busy, open } = useOpenTable()
const form = useTemplateRef('form')
const picture = pictureOf(kind.kind)
const blurb = /^.*?[.!?](?=\s|$)/s.exec(kind.text)?.[0]

const fields = fieldsOf(kind.options)
const values = reactive(Object.fromEntries(fields.map((field) => [field.key, field.initial])))
const seats = ref(usualCount(kind.seat_counts))
const roles = [...(termsOf(kind.kind).seats ?? [])]
const role = ref(roles[0])
const level = ref<Level>('easy')
const pace = ref(usualPace())
const guests = shallowRef<User[]>([])
const picking = ref(false)
const rated = ref(false)
const unlisted = ref(false)
const unfolded = ref(false)
const readingRules = ref(false)

const shownFields = computed(() => fields.filter(({ key }) => !rated.value || key !== 'observers'))
const mostGuests = Math.max(...kind.seat_counts) - 1
const counts = computed(() => countsFor(kind.seat_counts, guests.value.length))
watch(guests, ({ length }) => (seats.value = length ? counts.value[0]! : usualCount(kind.seat_counts)))

// The picker, and the buttons that come with it, take the place of what was tapped.
watch(picking, useTaps().shield)

function stopPicking() {
  picking.value = false
  guests.value = []
}

function start(bots: number) {
  if (form.value && !form.value.reportValidity()) return
  open(
    {
      kind: kind.kind,
      seats: seats.value,
      seat: role.value ? roles.indexOf(role.value) : 0,
      bots: Array(bots).fill(level.value),
      options: {
        ...chosenOptions(fields, values),
        ...tableOptions(kind, pace.value, rated.value),
        unlisted: unlisted.value,
      },
    },
    guests.value,
  )
}
</script>

<template>
  <ModalDialog v-if="shown" :title="kind.title" class="wrap-anywhere" @close="$emit('close')">
    <template #picture>
      <div
        v-if="!picking"
        class="felt isolate -mx-6 -mt-6 mb-4 grid h-28 place-content-center overflow-hidden low:mb-2 low:h-14 short:hidden"
        aria-hidden="true"
      >
        <component :is="picture" class="scale-65 low:scale-32" />
      </div>
      <button
        class="button button-quiet absolute top-1 right-1 [--focus:currentColor]"
        :class="{ 'text-chalk short:text-ink': !picking }"
        aria-label="Close"
        @click="$emit('close')"
      >
        ✕
      </button>
    </template>
    <p v-if="!picking" class="mb-3 line-clamp-4 text-sm text-muted">{{ blurb }}</p>
    <template v-if="session.user && mostGuests">
      <PersonPicker v-if="picking" v-model="guests" :max="mostGuests" :kind="kind.kind" />
      <button v-else class="button mb-2 w-full" @click="picking = true">Invite by name</button>
    </template>
    <PillRow v-if="kind.seat_counts.length > 1" v-model="seats" label="Players" :choices="counts" />
    <p v-else-if="!picking" class="text-sm opacity-80">For {{ playerCounts(kind.seat_counts) }}</p>
    <BotLevel v-if="!picking" v-model="level" :kind="kind" class="mt-2 inert:opacity-40" :inert="rated" />
    <PaceChoice v-model="pace" :live-only="!canBeSlow(kind)" class="mt-2" />
    <RatedChoice v-if="canBeRated(kind)" v-model="rated" class="mt-2" />
    <form
      v-if="unfolded"
      ref="form"
      v-in-sight
      class="mt-3 space-y-2 border-t border-line pt-3 text-sm"
      @submit.prevent
    >
      <OptionField v-if="role" v-model="role" :field="{ label: 'Play as', input: 'select', choices: roles }" />
      <OptionField v-for="field in shownFields" :key="field.key" v-model="values[field.key]" :field="field" />
      <OptionField
        v-model="unlisted"
        :field="{ label: 'Unlisted', hint: 'Only people with the link can find it', input: 'checkbox' }"
      />
    </form>
    <div class="dialog-foot mt-2 grid grid-cols-2 gap-x-2 gap-y-1 pb-1">
      <template v-if="picking">
        <button class="button px-2" @click="stopPicking">Back</button>
        <button
          class="button button-main px-0"
          :aria-busy="busy"
          :aria-disabled="!guests.length"
          @click="guests.length && start(0)"
        >
          {{ guests.length ? `Invite ${guests.length} ${guests.length === 1 ? 'person' : 'people'}` : 'Pick somebody' }}
        </button>
      </template>
      <template v-else>
        <button
          class="button px-2"
          :class="{ 'button-main': !rated }"
          autofocus
          :aria-busy="busy"
          :aria-disabled="rated"
          @click="rated || start(seats - 1)"
        >
          {{ rated ? 'No bots' : 'Play a bot' }}
        </button>
        <button class="button px-2" :class="{ 'button-main': rated }" :aria-busy="busy" @click="start(0)">
          Invite a friend
        </button>
      </template>
      <button class="button button-quiet text-muted" @click="readingRules = true">Rules</button>
      <button class="button button-quiet text-muted" :aria-expanded="unfolded" @click="unfolded = !unfolded">
        Options <span aria-hidden="true">{{ unfolded ? '▴' : '▾' }}</span>
      </button>
    </div>
    <RulesDialog v-if="readingRules" :kind="kind.kind" :about="kind" @close="readingRules = false" />
    <!-- The page's own list lies beneath a modal dialog, where Retry cannot be pressed. -->
    <ToastList />
  </ModalDialog>
</template>
