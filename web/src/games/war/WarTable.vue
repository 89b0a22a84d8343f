<script setup lang="ts">
import { computed } from 'vue'
import { useTable } from '@/table/context'
import WarArena from './WarArena.vue'
import WarControls from './WarControls.vue'
import WarSide from './WarSide.vue'

const { snapshot, playing } = useTable()
const near = computed(() => snapshot.value.you.seat ?? 0)
</script>

<template>
  <div
    class="war flex flex-1 flex-col justify-between gap-2 px-3 pt-5 pb-3 short:flex-row short:items-center short:py-1"
  >
    <WarSide :seat="1 - near" />
    <WarArena :near="near" />
    <WarSide :seat="near" />
  </div>
  <WarControls v-if="playing" />
</template>

<style scoped>
.war {
  --deck: clamp(3rem, min(11.5svh, 18vw), 8rem);
  --card: clamp(4.25rem, min(18.5svh, 25vw), 12rem);

  @media (width < 40rem) {
    --deck: clamp(3rem, min(8.5svh, 18vw), 8rem);
    --card: clamp(4.25rem, min(13.5svh, 26vw), 12rem);
  }

  @media (width >= 40rem) and (height < 32rem) {
    --deck: 3rem;
    --card: clamp(3rem, 18svh, 6rem);
  }
}
</style>
