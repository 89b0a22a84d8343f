<script setup lang="ts">
import { ref, useTemplateRef } from 'vue'

const { search = '', label = 'Link to this table' } = defineProps<{ search?: string; label?: string }>()
const link = location.origin + location.pathname + search
const onlyLocal = ['localhost', '127.0.0.1', '[::1]'].includes(location.hostname)
const field = useTemplateRef('field')
const note = ref('')

async function copy() {
  field.value?.select()
  // Over plain HTTP there is no clipboard API, but the old command still works.
  const copied = await (navigator.clipboard?.writeText(link) ?? Promise.reject()).then(
    () => true,
    () => document.execCommand('copy'),
  )
  note.value = copied ? 'Copied. Send it to a friend.' : 'The link is selected. Copy it with your keyboard or menu.'
}
</script>

<template>
  <div>
    <div class="flex gap-2">
      <input
        ref="field"
        :value="link"
        readonly
        :aria-label="label"
        class="field w-0 flex-1 border-chalk/30 bg-black/25 text-sm text-chalk"
        @focus="field?.select()"
      />
      <button class="button button-gold" @click="copy">Copy link</button>
    </div>
    <p aria-live="polite" class="mt-1.5 min-h-5 text-sm">
      {{ note || (onlyLocal ? 'This address works only on this computer.' : '') }}
    </p>
  </div>
</template>
