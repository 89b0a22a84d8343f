<script setup lang="ts">
import { ref, watch } from 'vue'
import NameField from './NameField.vue'
import { useSession } from './session'

const { name } = defineProps<{ name: string }>()
const session = useSession()
const draft = ref(name)
const note = ref('')

// An admin, or another device, may change the name while this is open.
watch(
  () => name,
  (fresh) => (draft.value = fresh),
)

async function save() {
  draft.value = await session.rename(draft.value)
  note.value = 'Saved. It shows at the tables you join from now on.'
}
</script>

<template>
  <NameField v-model="draft" :submit="save" button="Save" :note="note" @input="note = ''" />
</template>
