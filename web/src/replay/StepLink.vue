<script setup lang="ts">
import { computed, onBeforeUnmount, ref, watchEffect } from 'vue'
import { type LocationQueryRaw, useRoute, useRouter } from 'vue-router'
import ModalDialog from '@/controls/ModalDialog.vue'
import { useQuestions } from '@/feedback/questions'
import type { View } from '@/history/recording'
import InviteLink from '@/table/InviteLink.vue'
import { queryFor } from './bookmark'

/** Browsers refuse to rewrite the address as often as a slider moves. */
const ADDRESS_DELAY_MS = 250

/** Keeps the step in the browser's address, and offers that address for copying. */
const { step, view, review } = defineProps<{ step: number; view: View; review?: number }>()
const emit = defineEmits<{ share: [] }>()
const sharing = ref(false)
const route = useRoute()
const router = useRouter()
const { path } = route
const query = computed(() => queryFor({ step, view, review }))
const questions = useQuestions()
/** A navigation may be waiting for the answer to an open question, and a new address would cancel that navigation. */
const mayChange = computed(() => route.path === path && !questions.open)
const setAddress = (to: LocationQueryRaw) => mayChange.value && router.replace({ path, query: to })
watchEffect((onCleanup) => {
  if (!mayChange.value) return
  const timer = setTimeout(setAddress, ADDRESS_DELAY_MS, query.value)
  onCleanup(() => clearTimeout(timer))
})
onBeforeUnmount(() => setAddress({}))

function share() {
  emit('share')
  sharing.value = true
}
</script>

<template>
  <button class="button button-quiet min-h-8 text-accent" @click="share">Link to this step</button>
  <ModalDialog v-if="sharing" :title="`Link to step ${step}`" @close="sharing = false">
    <InviteLink :query="query" label="Link to this step" class="felt mt-3 rounded-xl px-3 pt-3 pb-1" />
    <div class="mt-4 text-right"><button class="button" @click="sharing = false">Done</button></div>
  </ModalDialog>
</template>
