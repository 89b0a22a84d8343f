<script setup lang="ts">
import { ref } from 'vue'
import { useRouter } from 'vue-router'
import CopyField from '@/controls/CopyField.vue'
import { vInSight } from '@/controls/sight'
import { lazyComponent } from '@/feedback/lazyComponent'
import { shareableUrl, tournamentPath } from '@/navigation/addresses'

const QrCode = lazyComponent('The QR code', () => import('@/controls/QrCode.vue'))

const { id } = defineProps<{ id: string; title: string }>()
const link = shareableUrl(useRouter(), tournamentPath(id))
const showsCode = ref(false)
</script>

<template>
  <section aria-labelledby="share">
    <div class="flex h-9 items-center justify-between gap-2 px-1">
      <h2 id="share" class="font-display text-xl font-bold">{{ title }}</h2>
      <button
        class="button button-quiet -mr-1 min-h-9 px-2 text-accent"
        :aria-expanded="showsCode"
        @click="showsCode = !showsCode"
      >
        QR code <span aria-hidden="true">{{ showsCode ? '▴' : '▾' }}</span>
      </button>
    </div>
    <div
      v-if="showsCode"
      v-in-sight
      class="mx-auto mb-2 size-60 overflow-hidden rounded-lg border border-line bg-white forced-color-adjust-none"
    >
      <QrCode :text="link" />
    </div>
    <CopyField :link="link" label="Link to this tournament" copied="Copied. Send it to the players." shared />
  </section>
</template>
