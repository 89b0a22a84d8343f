<script setup lang="ts">
import { pictureOf } from '@/games/catalogue'
import { playerCounts } from '@/kinds/playerCounts'
import type { Kind } from '@/protocol'

const { kind } = defineProps<{ kind: Kind }>()
const picture = pictureOf(kind.kind)
</script>

<template>
  <button
    aria-haspopup="dialog"
    class="panel group flex size-full flex-col overflow-hidden shadow-sm transition hover:border-accent hover:shadow-md"
  >
    <span class="felt isolate grid h-18 w-full place-content-center overflow-hidden lg:h-30" aria-hidden="true">
      <component :is="picture" class="scale-40 transition-transform lg:scale-68 lg:group-hover:scale-72" />
    </span>
    <span class="my-auto w-full px-1 py-1.5 lg:py-2">
      <span class="line-clamp-2 font-display text-[0.9375rem]/4.5 font-bold wrap-anywhere lg:text-lg/6">
        {{ kind.title }}
      </span>
      <span class="block text-xs text-muted lg:text-sm">{{ playerCounts(kind.seat_counts) }}</span>
    </span>
  </button>
</template>
