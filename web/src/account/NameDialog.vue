<script setup lang="ts">
import ModalDialog from '@/controls/ModalDialog.vue'
import NameForm from './NameForm.vue'
import type { Scope } from './session'

defineProps<{ scope: Scope }>()
defineEmits<{ close: [loggedIn: boolean] }>()
</script>

<template>
  <ModalDialog :title="scope === 'tab' ? 'Sit as another player' : 'Who is playing?'" @close="$emit('close', false)">
    <p class="mb-4 text-muted">
      <template v-if="scope === 'tab'">
        This tab gets a login of its own. Open the same link in another tab to play the other side.
      </template>
      <template v-else>A name is all you need. The others at the table will see it.</template>
    </p>
    <NameForm :scope="scope" @done="$emit('close', true)" />
    <button class="button button-quiet mt-2 -mb-2 -ml-3" @click="$emit('close', false)">Cancel</button>
  </ModalDialog>
</template>
