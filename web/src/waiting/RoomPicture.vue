<script setup lang="ts">
import { pictureOf } from '@/games/catalogue'
import { useTable } from '@/table/context'

const picture = pictureOf(useTable().snapshot.value.kind)
</script>

<template>
  <div class="isolate grid h-24 place-content-center low:hidden" aria-hidden="true">
    <component :is="picture" class="scale-65" />
  </div>
</template>
