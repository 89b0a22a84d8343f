<script setup lang="ts">
import SitePage from '@/layout/SitePage.vue'
</script>

<template>
  <SitePage page="admin" title="Admin" :down="false" />
</template>
