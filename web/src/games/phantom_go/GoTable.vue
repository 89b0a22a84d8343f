<script setup lang="ts">
import { useTable } from '@/table/context'
import CountingBoard from './CountingBoard.vue'
import OwnBoard from './OwnBoard.vue'
import PublicBoard from './PublicBoard.vue'
import ThreeBoards from './ThreeBoards.vue'

const { settled } = useTable()
</script>

<template>
  <template v-if="settled.you.seat !== null">
    <CountingBoard v-if="settled.phase === 'counting'" :seat="settled.you.seat" />
    <OwnBoard v-else :seat="settled.you.seat" />
  </template>
  <ThreeBoards v-else-if="settled.you.role === 'observer'" />
  <PublicBoard v-else />
</template>
