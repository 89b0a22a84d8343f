<script setup lang="ts">
import { ref } from 'vue'
import NameField from '@/account/NameField.vue'
import ModalDialog from '@/controls/ModalDialog.vue'

const { name, rename } = defineProps<{ name: string; rename: (name: string) => Promise<void> }>()
const emit = defineEmits<{ close: [] }>()
const draft = ref(name)

async function save() {
  await rename(draft.value)
  emit('close')
}
</script>

<template>
  <ModalDialog title="Rename the tournament" @close="emit('close')">
    <NameField v-model="draft" :submit="save" label="Name" button="Save" main />
  </ModalDialog>
</template>
