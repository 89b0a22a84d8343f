<script setup lang="ts">
import { computed } from 'vue'
import type { Tally } from '@/protocol'
import { againstPeople } from './tally'
import TallyTable from './TallyTable.vue'

const { tally } = defineProps<{ tally: Tally }>()
const people = computed(() => againstPeople(tally))
</script>

<template>
  <div class="space-y-2">
    <TallyTable v-if="people.length" :counts="people" heading="Against people" />
    <TallyTable v-if="tally.against_bots?.length" :counts="tally.against_bots" heading="Against bots" />
  </div>
</template>
