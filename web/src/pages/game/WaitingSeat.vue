<script setup lang="ts">
import { computed } from 'vue'
import { useSession } from '@/account/session'
import { termsOf } from '@/games/catalogue'
import type { Seat } from '@/protocol'
import { useTable } from '@/table/context'
import SeatAvatar from '@/table/SeatAvatar.vue'
import SeatPlate from '@/table/SeatPlate.vue'
import { say } from '@/words/sentence'
import SentenceText from '@/words/SentenceText.vue'

const { seat } = defineProps<{ seat: Seat }>()
defineEmits<{ sit: []; addBot: [] }>()
const { snapshot } = useTable()
const session = useSession()

const role = computed(() => termsOf(snapshot.value.kind).seats?.[seat.seat])
const seated = computed(() => snapshot.value.you.seat !== null)
const keptForYou = computed(() => seat.reserved !== undefined && seat.reserved.id === session.user?.id)
</script>

<template>
  <SeatPlate v-if="seat.user" :seat="seat.seat">
    <span v-if="role && seated" class="ml-auto font-semibold">{{ role }}</span>
    <button v-else-if="role" class="button -mr-2.5 ml-auto rounded-full" disabled>Join as {{ role }}</button>
  </SeatPlate>
  <div v-else class="flex items-center gap-2.5 rounded-full border border-dashed border-chalk/40 p-1.5">
    <SeatAvatar :seat="seat" />
    <SentenceText
      v-if="seat.reserved"
      class="mr-auto min-w-0"
      :sentence="say`Kept for ${keptForYou ? 'you' : { name: seat.reserved.name }}`"
    />
    <span v-else class="mr-auto">{{ role ?? `Seat ${seat.seat + 1}` }} is free</span>
    <button v-if="seated" class="button rounded-full" @click="$emit('addBot')">Give to a bot</button>
    <button
      v-else-if="!seat.reserved || keptForYou"
      class="button button-gold rounded-full"
      :disabled="snapshot.you.role === 'observer'"
      @click="$emit('sit')"
    >
      {{ role ? `Join as ${role}` : 'Take this seat' }}
    </button>
  </div>
</template>
