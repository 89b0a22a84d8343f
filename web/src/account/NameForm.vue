<script setup lang="ts">
import { ref } from 'vue'
import { lazyComponent } from '@/feedback/lazyComponent'
import { blockedDataWarning } from './blockedData'
import NameField from './NameField.vue'
import { type Scope, useSession } from './session'

const RecoverDialog = lazyComponent('The form for a recovery code', () => import('./recovery/RecoverDialog.vue'))

const { scope } = defineProps<{ scope: Scope }>()
const emit = defineEmits<{ done: [] }>()
const session = useSession()
const recovering = ref(false)

async function logIn() {
  await session.logIn(session.draft, scope)
  emit('done')
}
</script>

<template>
  <div>
    <NameField v-model="session.draft" :submit="logIn" button="Continue" :note="blockedDataWarning()" main />
    <button
      v-if="scope === 'browser'"
      class="py-1.5 text-sm text-muted underline"
      aria-haspopup="dialog"
      @click="recovering = true"
    >
      I have a recovery code
    </button>
    <RecoverDialog v-if="recovering" @close="recovering = false" @done="emit('done')" />
  </div>
</template>
