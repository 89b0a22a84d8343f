<script setup lang="ts">
import { computed, ref, shallowRef } from 'vue'
import { RouterLink } from 'vue-router'
import ModalDialog from '@/controls/ModalDialog.vue'
import { useSettling } from '@/controls/settling'
import { lazyComponent } from '@/feedback/lazyComponent'
import ToastList from '@/feedback/ToastList.vue'
import { useKinds } from '@/kinds/kinds'
import { countsFor, playerCounts } from '@/kinds/playerCounts'
import { userPath } from '@/navigation/addresses'
import { plays } from '@/people/plays'
import type { Kind, Person, User } from '@/protocol'
import type { Name } from '@/words/names'
import PlayerName from '@/words/PlayerName.vue'
import { counted } from '@/words/sentence'
import { useOpenTable } from './openTable'
import PaceChoice from './PaceChoice.vue'
import { canBeRated, canBeSlow, tableOptions, usualPace } from './paces'
import RatedChoice from './RatedChoice.vue'

const PersonPicker = lazyComponent('The list of people', () => import('@/people/PersonPicker.vue'))

/** `who` is the person's name as the list that was tapped shows it. */
const { person } = defineProps<{ person: Person; who?: Name }>()
defineEmits<{ close: [] }>()
const kinds = useKinds()
const { busy, open } = useOpenTable()
// Somebody who is not here would leave the host waiting at a live table.
const pace = ref(usualPace(person.online ? 'live' : 'slow'))
const others = shallowRef<User[]>([])
const rated = ref(false)
const picking = ref(false)
// One tap on a game sends the invitation.
const settling = useSettling(() => picking.value)

const guests = computed(() => [person, ...others.value])
const offered = computed(() => kinds.all.filter(({ kind }) => plays(person, kind)))
const mostSeats = computed(() => Math.max(...offered.value.flatMap((kind) => kind.seat_counts)))
const seatsAt = (kind: Kind) => countsFor(kind.seat_counts, guests.value.length)[0]

function obstacle(kind: Kind): string | undefined {
  if (!seatsAt(kind)) return `Only for ${playerCounts(kind.seat_counts)}`
  if (!others.value.every((other) => plays(other, kind.kind))) return 'A bot does not play it'
  if (pace.value.mode === 'slow' && !canBeSlow(kind)) return 'Live only'
  if (rated.value && !canBeRated(kind)) return 'Never rated'
}

function fit(kind: Kind): string {
  const spare = seatsAt(kind)! - guests.value.length - 1
  return spare ? `${counted(spare, 'more seat')} to fill` : counted(guests.value.length + 1, 'player')
}

function invite(kind: Kind) {
  if (obstacle(kind)) return
  open({ kind: kind.kind, seats: seatsAt(kind), options: tableOptions(kind, pace.value, rated.value) }, guests.value)
}
</script>

<template>
  <ModalDialog @close="$emit('close')">
    <template #title
      ><span class="block pr-6">Invite <PlayerName :who="who ?? person" /></span
    ></template>
    <button class="button button-quiet absolute top-1 right-1" aria-label="Close" @click="$emit('close')">✕</button>
    <div class="-mx-3 -mt-2 mb-1 flex justify-between">
      <RouterLink :to="userPath(person.id)" class="button button-quiet text-accent" @click="$emit('close')">
        Profile
      </RouterLink>
      <button
        v-if="mostSeats > 2"
        class="button button-quiet text-accent"
        :aria-expanded="picking"
        @click="picking = !picking"
      >
        {{ others.length ? `And ${counted(others.length, 'other')}` : 'More people' }}
        <span aria-hidden="true">{{ picking ? '▴' : '▾' }}</span>
      </button>
    </div>
    <PersonPicker v-if="picking" v-model="others" :max="mostSeats - 2" :exclude="[person.id]" />
    <PaceChoice v-model="pace" />
    <RatedChoice v-model="rated" class="mt-2" />
    <h3 id="invite-to" class="mt-3 mb-1.5 text-sm font-semibold">Send an invitation to play</h3>
    <ul aria-labelledby="invite-to" class="grid grid-cols-2 gap-1.5" :class="{ 'pointer-events-none': settling }">
      <li v-for="kind in offered" :key="kind.kind">
        <button
          class="button size-full flex-col gap-0 px-1 py-1"
          :aria-disabled="obstacle(kind) !== undefined"
          :aria-busy="busy"
          @click="invite(kind)"
        >
          <span class="font-display text-base/5 font-bold wrap-anywhere">{{ kind.title }}</span>
          <span class="text-xs font-normal text-muted">{{ obstacle(kind) ?? fit(kind) }}</span>
        </button>
      </li>
    </ul>
    <p v-if="person.bot && !(offered.length && person.online)" class="mt-2 text-sm text-muted">
      {{
        offered.length
          ? 'This bot is not running now. It answers when it is back.'
          : 'This bot plays none of the games here.'
      }}
    </p>
    <ToastList />
  </ModalDialog>
</template>
