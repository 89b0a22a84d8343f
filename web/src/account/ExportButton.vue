<script setup lang="ts">
import { ref } from 'vue'
import { saveFile } from '@/controls/saveFile'
import { useTaps } from '@/controls/taps'
import { useAttempts } from '@/feedback/attempts'
import { requestFile } from '@/net/http'

const FILE_NAME = 'my-data.json'

const taps = useTaps()
const { busy, problem, attempt } = useAttempts()
const saved = ref(false)

async function download() {
  taps.shield()
  saved.value = false
  saveFile(FILE_NAME, await requestFile('/me/export'))
  saved.value = true
}
</script>

<template>
  <button type="button" class="button grow px-3" :aria-busy="busy" @click="attempt(download)">
    Download my data <span v-if="busy" class="spinner" />
  </button>
  <!-- Last in its row, so that it moves no button that stands beside this one. -->
  <p role="status" class="order-last w-full text-sm" :class="problem ? 'text-danger' : 'text-muted'">
    {{ problem || (saved ? `Look for ${FILE_NAME} among your downloads.` : '') }}
  </p>
</template>
