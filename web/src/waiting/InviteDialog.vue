<script setup lang="ts">
import { computed, shallowRef } from 'vue'
import ModalDialog from '@/controls/ModalDialog.vue'
import { useAttempts } from '@/feedback/attempts'
import { request } from '@/net/http'
import PersonPicker from '@/people/PersonPicker.vue'
import type { User } from '@/protocol'
import { useTable } from '@/table/context'
import { holderOf } from './standing'

const emit = defineEmits<{ close: [] }>()
const { snapshot } = useTable()
const { busy, problem, attempt } = useAttempts()
const picked = shallowRef<User[]>([])
const present = computed(() => snapshot.value.seats.flatMap((seat) => holderOf(seat)?.id ?? []))

/** A repeat is safe, since the server skips whoever has a seat already. */
async function invite() {
  await request('POST', `/games/${snapshot.value.id}/invite`, { users: picked.value.map(({ id }) => id) })
  emit('close')
}
</script>

<template>
  <ModalDialog title="Invite people" @close="emit('close')">
    <PersonPicker
      v-model="picked"
      :max="snapshot.seats.length - present.length"
      :kind="snapshot.kind"
      :exclude="present"
    />
    <p role="alert" class="text-sm text-danger">{{ problem }}</p>
    <div class="mt-3 flex justify-end gap-2">
      <!-- Otherwise the search would get the focus, and a phone would cover the list with its keyboard. -->
      <button class="button" autofocus @click="emit('close')">Cancel</button>
      <button class="button button-main" :disabled="!picked.length" :aria-busy="busy" @click="attempt(invite)">
        Invite
      </button>
    </div>
  </ModalDialog>
</template>
