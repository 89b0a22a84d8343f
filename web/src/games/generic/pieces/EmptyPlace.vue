<script setup lang="ts">
import type { FaceLook } from '@/protocol'
import { signOf } from '../model/marks'

/** The outline on the felt where a piece belongs. */
defineProps<{ print?: FaceLook }>()
</script>

<template>
  <div
    aria-hidden="true"
    class="card-place @container absolute inset-0 grid place-items-center overflow-hidden rounded-[inherit]"
    :class="{ 'forced-color-adjust-none': print }"
    :style="print?.colour ? { borderColor: print.colour, backgroundColor: '#00000059' } : {}"
  >
    <img v-if="print?.picture" :src="print.picture" alt="" class="w-3/4 opacity-50" />
    <svg v-else-if="print" viewBox="0 0 20 20" class="w-3/4" :fill="print.colour ?? 'currentColor'">
      <text
        x="10"
        y="10"
        font-size="14"
        text-anchor="middle"
        dominant-baseline="central"
        stroke="#f7f2e4"
        stroke-width="0.4"
      >
        {{ signOf(print) }}
      </text>
    </svg>
  </div>
</template>
