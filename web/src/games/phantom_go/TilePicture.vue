<script setup lang="ts">
import GoBoard from './pieces/GoBoard.vue'

const board = ['.......', '..X?...', '.X?.?..', '.X?X...', '..X.X?.', '....X..', '.......']
</script>

<template>
  <div><GoBoard :drawing="{ board, enemy: 1, last: [3, 3], refused: [[4, 3]] }" class="w-36 -rotate-6" /></div>
</template>
