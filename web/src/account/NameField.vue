<script setup lang="ts">
import { useId } from 'vue'
import { useAttempts } from '@/feedback/attempts'

/**
 * `note` stands under the field, unless `submit` was refused. `main`: the button is the page's chief one. `label` is for
 * somebody else's name.
 */
defineProps<{ submit: () => Promise<void>; button: string; main?: boolean; note?: string; label?: string }>()
const name = defineModel<string>({ required: true })
const { busy, problem, attempt } = useAttempts()
const id = useId()
</script>

<template>
  <form @submit.prevent="attempt(submit)">
    <label :for="id" class="mb-1 block text-sm font-semibold">{{ label ?? 'Your name' }}</label>
    <div class="flex gap-2">
      <input
        :id="id"
        v-model="name"
        class="field w-0 flex-1"
        dir="auto"
        :autocomplete="label ? 'off' : 'nickname'"
        required
        :aria-invalid="problem !== ''"
        :aria-describedby="`${id}-note`"
        @input="problem = ''"
      />
      <button class="button" :class="{ 'button-main': main }" :aria-busy="busy">{{ button }}</button>
    </div>
    <p
      :id="`${id}-note`"
      role="alert"
      class="mt-1 text-sm"
      :class="[problem ? 'text-danger' : 'text-muted', { 'min-h-5': note !== undefined }]"
    >
      {{ problem || note }}
    </p>
  </form>
</template>
