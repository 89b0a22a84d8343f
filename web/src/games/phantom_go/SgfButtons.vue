<script setup lang="ts">
import { saveFile } from '@/controls/saveFile'
import { useToasts } from '@/feedback/toasts'
import { requestFile } from '@/net/http'
import { useTable } from '@/table/context'

const { settled, unfinished } = useTable()
const { id } = settled.value
const toasts = useToasts()

async function download(view: string) {
  saveFile(`phantom-go-${id}-${view}.sgf`, await requestFile(`/games/${id}/sgf?view=${view}`))
}
</script>

<template>
  <p v-if="!unfinished" class="flex items-center justify-center gap-1.5 text-sm">
    SGF
    <button
      v-for="view in ['Black', 'Referee', 'White']"
      :key="view"
      :aria-label="`Download SGF: ${view}`"
      class="button min-h-8 gap-1 px-2"
      @click="toasts.attempt(() => download(view.toLowerCase()))"
    >
      <span aria-hidden="true">↓</span>{{ view }}
    </button>
  </p>
</template>
