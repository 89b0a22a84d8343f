<script setup lang="ts">
import { ref } from 'vue'
import { useAttempts } from '@/feedback/attempts'
import { request } from '@/net/http'
import type { MakeSiteInvite, SiteInvite } from '@/protocol'
import { counted } from '@/words/sentence'

const MOST_USES = 10_000
const DAYS = [1, 3, 7, 14, 30, 90, 365]

const emit = defineEmits<{ made: [invite: SiteInvite] }>()
const { busy, problem, attempt } = useAttempts()
const uses = ref<number | ''>('')
const days = ref<number | null>(7)

async function make() {
  const limits: MakeSiteInvite = { uses: uses.value || null, days: days.value }
  emit('made', await request<SiteInvite>('POST', '/admin/invites', limits))
}
</script>

<template>
  <form aria-label="New invitation" class="panel p-3" @submit.prevent="attempt(make)">
    <div class="grid grid-cols-2 items-end gap-3 text-sm font-semibold">
      <label>
        How many people
        <input
          v-model="uses"
          type="number"
          inputmode="numeric"
          min="1"
          :max="MOST_USES"
          placeholder="Any number"
          class="field mt-1 w-full text-base font-normal placeholder:text-muted"
        />
      </label>
      <label>
        How long
        <select v-model="days" class="field mt-1 w-full text-base font-normal">
          <option v-for="count in DAYS" :key="count" :value="count">{{ counted(count, 'day') }}</option>
          <option :value="null">No limit</option>
        </select>
      </label>
    </div>
    <button class="button button-main mt-3 w-full" :aria-busy="busy">Make an invitation</button>
    <p role="alert" class="mt-1 text-sm text-danger">{{ problem }}</p>
  </form>
</template>
