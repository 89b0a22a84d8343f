<script setup lang="ts">
import { blockedDataWarning } from './blockedData'
import NameField from './NameField.vue'
import { type Scope, useSession } from './session'

const { scope } = defineProps<{ scope: Scope }>()
const emit = defineEmits<{ done: [] }>()
const session = useSession()

async function logIn() {
  await session.logIn(session.draft, scope)
  emit('done')
}
</script>

<template>
  <NameField v-model="session.draft" :submit="logIn" button="Continue" :note="blockedDataWarning()" main />
</template>
