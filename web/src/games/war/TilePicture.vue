<script setup lang="ts">
import PlayingCard from '@/cards/PlayingCard.vue'
</script>

<template>
  <div class="flex items-center justify-center">
    <PlayingCard :face="null" class="-mr-14 w-20 translate-y-3 -rotate-24" />
    <PlayingCard face="KS" class="z-1 w-22 -rotate-9" />
    <PlayingCard face="KH" class="z-1 ml-1 w-22 rotate-9" />
    <PlayingCard :face="null" class="-ml-14 w-20 translate-y-3 rotate-24" />
  </div>
</template>
