<script setup lang="ts">
import { onMounted, ref, useTemplateRef } from 'vue'
import { copyText } from '@/controls/clipboard'
import { saveFile } from '@/controls/saveFile'
import { PREFIX } from '@/net/prefix'
import { site } from '@/net/site'
import { useSession } from '../session'

const { code } = defineProps<{ code: string }>()
const session = useSession()
const shown = useTemplateRef('shown')
const note = ref('')

async function copy() {
  if (shown.value) getSelection()?.selectAllChildren(shown.value)
  const done = await copyText(code)
  note.value = done ? 'Copied.' : 'The code is selected. Copy it with your keyboard or menu.'
}

function save() {
  const lines = [`Recovery code of ${session.user?.name} at ${site.name}`, `${location.origin}${PREFIX}/`, '', code, '']
  saveFile('recovery-code.txt', new Blob([lines.join('\n')], { type: 'text/plain' }))
}

// The button that had the focus has gone.
onMounted(() => shown.value?.focus())
</script>

<template>
  <output
    ref="shown"
    aria-label="Recovery code"
    translate="no"
    tabindex="-1"
    class="my-3 block rounded-lg border border-line bg-page p-3 text-center font-mono text-xl font-semibold text-balance outline-none select-all"
    >{{ code }}</output
  >
  <div class="flex gap-2">
    <button class="button flex-1 px-2" @click="copy">Copy</button>
    <button class="button flex-1 px-2" @click="save">Save as a file</button>
  </div>
  <p aria-live="polite" class="mt-1.5 min-h-5 text-sm">{{ note }}</p>
</template>
