<script setup lang="ts">
import { PREFIX } from '@/net/prefix'
import { site } from '@/net/site'
import { useTabLabel } from './tabLabel'

// The frame of what is shown, in place of any page, to somebody who is not admitted.
useTabLabel(() => null)
</script>

<template>
  <main class="mx-auto grid min-h-dvh max-w-md grid-cols-1 content-center gap-3 p-3">
    <div class="felt rim p-6 text-center">
      <img :src="`${PREFIX}/icon.svg`" alt="" class="mx-auto mb-2 size-12" />
      <h1 translate="no" dir="auto" class="font-display text-3xl font-bold text-balance wrap-anywhere">
        {{ site.name }}
      </h1>
    </div>
    <div class="panel p-6"><slot /></div>
  </main>
</template>
