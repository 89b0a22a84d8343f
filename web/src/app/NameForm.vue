<script setup lang="ts">
import { ref, useId } from 'vue'
import { Refusal } from '@/net/http'
import { type Scope, useSession } from './session'

const { scope } = defineProps<{ scope: Scope }>()
const emit = defineEmits<{ done: [] }>()
const session = useSession()
const id = useId()
const busy = ref(false)
const problem = ref('')

async function submit() {
  if (busy.value) return
  busy.value = true
  try {
    await session.logIn(session.draft, scope)
    emit('done')
  } catch (error) {
    if (!(error instanceof Refusal)) throw error
    problem.value = error.message
  } finally {
    busy.value = false
  }
}
</script>

<template>
  <form @submit.prevent="submit">
    <label :for="id" class="mb-1 block text-sm font-semibold">Your name</label>
    <div class="flex gap-2">
      <input
        :id="id"
        v-model="session.draft"
        class="field w-0 flex-1"
        dir="auto"
        autocomplete="nickname"
        required
        :aria-invalid="problem !== ''"
        :aria-describedby="`${id}-problem`"
        @input="problem = ''"
      />
      <button class="button button-main" :aria-busy="busy">Continue</button>
    </div>
    <p :id="`${id}-problem`" role="alert" class="mt-1 text-sm text-danger">{{ problem }}</p>
  </form>
</template>
