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
    <span class="felt isolate grid h-14 w-full place-content-center overflow-hidden lg:h-20" aria-hidden="true">
      <component :is="picture" class="scale-32 transition-transform lg:scale-46 lg:group-hover:scale-50" />
    </span>
    <span class="my-auto w-full px-0.5 py-1 lg:py-1.5">
      <span class="line-clamp-2 font-display text-sm/4 font-bold wrap-anywhere lg:text-base/5">
        {{ kind.title }}
      </span>
      <span class="block text-[0.6875rem]/4 text-muted lg:text-xs">{{
        playerCounts(kind.seat_counts).replace(' to ', '–')
      }}</span>
    </span>
  </button>
</template>
