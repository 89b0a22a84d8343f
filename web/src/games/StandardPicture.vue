<script setup lang="ts">
import PlayingCard from '@/cards/PlayingCard.vue'
</script>

<template>
  <div class="flex items-center justify-center -space-x-10">
    <PlayingCard :face="null" class="w-20 translate-y-1 -rotate-12" />
    <PlayingCard :face="null" class="w-20" />
    <PlayingCard face="AS" class="w-20 translate-y-1 rotate-12" />
  </div>
</template>
