<script setup lang="ts">
import { useRouter } from 'vue-router'
import { useTicking } from '@/controls/ticking'
import { shareableUrl } from '@/navigation/addresses'
import type { DeviceLink } from '@/protocol'
import { formatClock } from '@/words/time'
import { deviceLinkTo } from './deviceLinks'
import ScannableLink from './ScannableLink.vue'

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
    <ScannableLink :link="address" label="Link for your other device" copied="Copied. Open it on your other device.">
      Works once, within {{ formatClock(left) }}
    </ScannableLink>
  </div>
  <div v-else>
    <p class="mb-3 text-muted">The link has expired.</p>
    <button class="button button-main" @click="$emit('renew')">Make a new link</button>
  </div>
</template>
