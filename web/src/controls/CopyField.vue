<script setup lang="ts">
import { ref, useTemplateRef } from 'vue'
import { copyText } from './clipboard'

/** `shared`: the link is meant for other people, so a device that can share it offers to. */
const { link, copied, shared } = defineProps<{
  link: string
  label: string
  copied: string
  onFelt?: boolean
  shared?: boolean
}>()
const canShare = shared && 'share' in navigator
const onlyLocal = ['localhost', '127.0.0.1', '[::1]'].includes(location.hostname)
const field = useTemplateRef('field')
const note = ref('')

async function copy() {
  field.value?.select()
  const done = await copyText(link)
  note.value = done ? copied : 'The link is selected. Copy it with your keyboard or menu.'
}

/** The user may close the sheet, or tap again while it opens. Any other failure leaves copying. */
function share() {
  navigator.share({ url: link }).catch(async ({ name }: Error) => {
    if (name !== 'AbortError' && name !== 'InvalidStateError') await copy()
  })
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
        class="field w-0 flex-1 text-sm"
        :class="{ 'border-chalk/30 bg-black/25 text-chalk': onFelt }"
        @focus="field?.select()"
      />
      <button class="button" :class="canShare ? 'px-3' : onFelt ? 'button-gold' : 'button-main'" @click="copy">
        Copy link
      </button>
      <button v-if="canShare" class="button" :class="onFelt ? 'button-gold' : 'button-main'" @click="share">
        Share
      </button>
    </div>
    <p aria-live="polite" class="mt-1.5 min-h-5 text-sm">
      {{ note || (onlyLocal ? 'This address works only on this computer.' : '') }}
    </p>
  </div>
</template>
