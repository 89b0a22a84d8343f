<script setup lang="ts">
import { TOKENS } from './model/gems'
import CardFace from './pieces/CardFace.vue'
import TokenChip from './pieces/TokenChip.vue'
</script>

<template>
  <div class="flex flex-col items-center">
    <div class="flex">
      <CardFace
        :card="{ tier: 1, bonus: 'green', points: 1, cost: { black: 4 } }"
        class="w-19 translate-y-2 -rotate-12"
      />
      <CardFace :card="{ tier: 3, bonus: 'red', points: 5, cost: { green: 7, red: 3 } }" class="z-1 -mx-1 w-20" />
      <CardFace
        :card="{ tier: 2, bonus: 'blue', points: 2, cost: { white: 5, blue: 3 } }"
        class="w-19 translate-y-2 rotate-12"
      />
    </div>
    <div class="z-1 mt-1 flex gap-1">
      <TokenChip v-for="token in TOKENS" :key="token" :token="token" class="w-9" />
    </div>
  </div>
</template>
