<script setup lang="ts">
import { ref, shallowRef } from 'vue'
import type { Screen } from '@/games/screen'
import type { Snapshot } from '@/protocol'
import { provideTable } from '@/table/context'
import { provideShortcuts } from '@/table/keys'
import { statusLine } from '@/words/narration'
import SentenceText from '@/words/SentenceText.vue'

/** A game's real screen, as a player would see it, at which nothing can be done. */
const { snapshot, screen } = defineProps<{ snapshot: Snapshot; screen: Screen }>()
const shown = shallowRef(snapshot)
provideTable({
  snapshot: shown,
  settled: shown,
  legal: shallowRef(snapshot.legal),
  forms: shallowRef(snapshot.forms ?? []),
  pending: ref(null),
  entries: ref([]),
  animating: ref(false),
  speed: ref(1),
  playing: ref(true),
  automatic: ref(false),
  act() {},
  tell() {},
})
provideShortcuts(() => false)
</script>

<template>
  <!-- Screens size themselves by the window, so this is about as large as a real table in the same window. -->
  <div
    inert
    aria-hidden="true"
    class="felt rim isolate flex min-h-[clamp(20rem,100svh-4.25rem,40rem)] w-[max(100vw-1rem,25rem)] flex-col overflow-clip wrap-normal max-sm:min-h-172 lg:w-[min(100vw-21rem,60rem)]"
  >
    <p class="bg-black/25 px-4 py-2 text-center font-semibold text-gold max-sm:text-sm">
      <SentenceText :sentence="statusLine(snapshot, screen)" />
    </p>
    <component :is="screen.table" />
  </div>
</template>
