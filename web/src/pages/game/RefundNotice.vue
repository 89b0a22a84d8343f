<script setup lang="ts">
import { onScopeDispose, shallowRef, watch } from 'vue'
import type { Entry } from '@/history/log'
import { useTable } from '@/table/context'
import SentenceText from '@/words/SentenceText.vue'

const SHOWN_MS = 8000

const { entries, snapshot } = useTable()
const refunds = shallowRef<Entry[]>([])
/** Refunds up to this time get no notice: they were made before the page was opened, or have been shown already. */
let toldUpTo = snapshot.value.updated_at
let timer: ReturnType<typeof setTimeout> | undefined

function putAway() {
  toldUpTo = refunds.value.at(-1)?.at ?? toldUpTo
  refunds.value = []
}

// After a restart the refund may come with the log's history, and not as an update.
watch(entries, (all) => {
  const untold = all.filter(({ refund, at }) => refund && at > toldUpTo)
  if (!untold.some(({ at }) => at > (refunds.value.at(-1)?.at ?? ''))) return
  refunds.value = untold
  clearTimeout(timer)
  timer = setTimeout(putAway, SHOWN_MS)
})
onScopeDispose(() => clearTimeout(timer))
</script>

<template>
  <!-- This says why a clock jumped, on screens whose log is out of sight. A toast would cover the buttons there. -->
  <div
    v-if="refunds.length"
    role="note"
    aria-label="Time given back"
    class="pointer-events-none fixed inset-x-2 top-1 z-40 mx-auto w-fit animate-rise rounded-xl border border-transparent bg-gold px-3 py-1 text-center text-sm text-coal shadow-lg lg:hidden"
  >
    <p v-for="{ key, sentence } in refunds" :key="key"><SentenceText :sentence="sentence" /></p>
  </div>
</template>
