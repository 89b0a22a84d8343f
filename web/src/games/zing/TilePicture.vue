<script setup lang="ts">
import PlayingCard from '@/cards/PlayingCard.vue'
import ZingCall from './ZingCall.vue'
</script>

<template>
  <div class="relative flex items-center justify-center [--card:5rem]">
    <PlayingCard face="10C" class="-mr-9 w-22 -rotate-12" />
    <PlayingCard face="10D" class="w-22 -translate-y-1 rotate-9" />
    <ZingCall class="absolute -right-14 -bottom-3" />
  </div>
</template>
