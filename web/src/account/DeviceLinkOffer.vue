<script setup lang="ts">
import { useRouter } from 'vue-router'
import CopyField from '@/controls/CopyField.vue'
import { useTicking } from '@/controls/ticking'
import { lazyComponent } from '@/feedback/lazyComponent'
import { shareableUrl } from '@/navigation/addresses'
import type { DeviceLink } from '@/protocol'
import { formatClock } from '@/words/time'
import { deviceLinkTo } from './deviceLinks'

const QrCode = lazyComponent('The QR code', () => import('./QrCode.vue'))

const { link } = defineProps<{ link: DeviceLink }>()
defineEmits<{ renew: [] }>()
const address = shareableUrl(useRouter(), deviceLinkTo(link.secret))
const endsAt = Date.now() + link.seconds * 1000
const left = useTicking(() => (endsAt - Date.now()) / 1000, 500)
</script>

<template>
  <div v-if="left > 0">
    <p class="text-muted">
      Scan this, or open the link, on your other device. Whoever does becomes you, so show it to nobody.
    </p>
    <div class="mx-auto mt-3 size-52 overflow-hidden rounded-lg border border-line bg-white forced-color-adjust-none">
      <QrCode :text="address" />
    </div>
    <p class="mt-1 mb-3 text-center text-sm text-muted tabular-nums">Works once, within {{ formatClock(left) }}</p>
    <CopyField :link="address" label="Link for your other device" copied="Copied. Open it on your other device." />
  </div>
  <div v-else>
    <p class="mb-3 text-muted">The link has expired.</p>
    <button class="button button-main" @click="$emit('renew')">Make a new link</button>
  </div>
</template>
