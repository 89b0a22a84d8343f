<script setup lang="ts">
import { computed } from 'vue'
import { COLUMNS, starPoints } from '../model/points'

const { size, margin } = defineProps<{ size: number; margin: number }>()
const end = computed(() => size - 1)
const lines = computed(() => Array.from({ length: size }, (_, at) => `M0 ${at}H${end.value}M${at} 0V${end.value}`))
const sides = computed(() => [-(0.5 + margin / 2), end.value + 0.5 + margin / 2])
</script>

<template>
  <g fill="#3b2710">
    <g fill="none" stroke="#3b2710">
      <path :d="lines.join('')" stroke-opacity=".75" vector-effect="non-scaling-stroke" shape-rendering="crispEdges" />
      <rect :width="end" :height="end" stroke-width="1.6" vector-effect="non-scaling-stroke" />
    </g>
    <circle v-for="[x, y] in starPoints(size)" :key="`${x} ${y}`" :cx="x" :cy="y" :r="0.05 + size / 280" />
    <!-- Browsers lay out text that is smaller than a pixel badly, so it is set large and scaled down. -->
    <g
      transform="scale(.01)"
      :font-size="margin * 62"
      font-weight="600"
      text-anchor="middle"
      class="@max-[13rem]:hidden"
    >
      <template v-for="side in sides" :key="side">
        <template v-for="line in size" :key="line">
          <text :x="(line - 1) * 100" :y="side * 100" dy=".35em">{{ COLUMNS[line - 1] }}</text>
          <text :x="side * 100" :y="(size - line) * 100" dy=".35em">{{ line }}</text>
        </template>
      </template>
    </g>
  </g>
</template>
