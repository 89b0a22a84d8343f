<script setup lang="ts">
import CopyField from '@/controls/CopyField.vue'
import { lazyComponent } from '@/feedback/lazyComponent'

const QrCode = lazyComponent('The QR code', () => import('@/controls/QrCode.vue'))

/** A link to scan or to copy. The slot says how long it works. */
defineProps<{ link: string; label: string; copied: string; shared?: boolean }>()
</script>

<template>
  <div class="mx-auto mt-3 size-52 overflow-hidden rounded-lg border border-line bg-white forced-color-adjust-none">
    <QrCode :text="link" />
  </div>
  <p class="mt-1 mb-3 text-center text-sm text-muted tabular-nums"><slot /></p>
  <CopyField :link="link" :label="label" :copied="copied" :shared="shared" />
</template>
