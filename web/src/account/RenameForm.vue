<script setup lang="ts">
import { ref, useId } from 'vue'
import { useSession } from '@/app/session'
import { useAttempts } from './attempts'

const { name } = defineProps<{ name: string }>()
const session = useSession()
const { busy, problem, attempt } = useAttempts()
const id = useId()
const draft = ref(name)
const saved = ref(false)

async function save() {
  draft.value = await session.rename(draft.value)
  saved.value = true
}
</script>

<template>
  <form @submit.prevent="attempt(save)">
    <label :for="id" class="mb-1 block text-sm font-semibold">Your name</label>
    <div class="flex gap-2">
      <input
        :id="id"
        v-model="draft"
        class="field w-0 flex-1"
        dir="auto"
        autocomplete="nickname"
        required
        :aria-invalid="problem !== ''"
        :aria-describedby="`${id}-note`"
        @input="((problem = ''), (saved = false))"
      />
      <button class="button" :aria-busy="busy">Save</button>
    </div>
    <p
      :id="`${id}-note`"
      aria-live="polite"
      class="mt-1 min-h-5 text-sm"
      :class="problem ? 'text-danger' : 'text-muted'"
    >
      {{ problem || (saved ? 'Saved. It shows at the tables you join from now on.' : '') }}
    </p>
  </form>
</template>
