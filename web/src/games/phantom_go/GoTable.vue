<script setup lang="ts">
import { useTable } from '@/table/context'
import CountingBoard from './CountingBoard.vue'
import { varsOf } from './model/variables'
import OwnBoard from './OwnBoard.vue'
import PublicBoard from './PublicBoard.vue'
import SealedCount from './SealedCount.vue'
import ThreeBoards from './ThreeBoards.vue'

const { settled } = useTable()
</script>

<template>
  <template v-if="settled.you.seat !== null">
    <OwnBoard v-if="settled.phase !== 'counting'" :seat="settled.you.seat" />
    <CountingBoard v-else-if="varsOf(settled).counter_offers_left" :seat="settled.you.seat" />
    <SealedCount v-else :seat="settled.you.seat" />
  </template>
  <ThreeBoards v-else-if="settled.you.role === 'observer'" />
  <PublicBoard v-else />
</template>
