<script setup lang="ts">
import { computed } from 'vue'
import { RouterLink, useRoute } from 'vue-router'
import { request } from '@/net/http'
import type { Reports } from '@/protocol'
import ActLog from './ActLog.vue'
import InviteList from './InviteList.vue'
import { useList } from './list'
import MemberList from './MemberList.vue'
import ReportedTalk from './ReportedTalk.vue'
import TableList from './TableList.vue'

const SECTIONS = { members: 'Members', invitations: 'Invitations', tables: 'Tables', reports: 'Reports', log: 'Log' }

const route = useRoute()
const shown = computed(() => Object.keys(SECTIONS).find((name) => name === route.query.show) ?? 'members')
// The reports are fetched here, so that their number shows beside every section.
const reports = useList(async () => ({ items: (await request<Reports>('GET', '/admin/reports')).reports }), shown)
</script>

<template>
  <nav aria-label="Admin" class="flex flex-wrap border-b border-line text-sm font-semibold max-[24rem]:text-xs/5">
    <RouterLink
      v-for="(label, name) in SECTIONS"
      :key="name"
      :to="{ query: { show: name } }"
      replace
      class="relative -mb-px grow border-b-2 px-1 py-3 text-center"
      :class="name === shown ? 'border-accent' : 'border-page text-muted forced-colors:border-[Canvas]'"
      :aria-current="name === shown ? 'page' : 'false'"
    >
      {{ label }}
      <span
        v-if="name === 'reports' && reports.items?.length"
        class="absolute -top-1 min-w-5 -translate-x-1/2 rounded-full border border-transparent bg-gold px-1 text-xs/4.5 text-coal"
      >
        {{ reports.items.length }}
      </span>
    </RouterLink>
  </nav>
  <MemberList v-if="shown === 'members'" />
  <InviteList v-else-if="shown === 'invitations'" />
  <TableList v-else-if="shown === 'tables'" />
  <ReportedTalk v-else-if="shown === 'reports'" :reports="reports" />
  <ActLog v-else />
</template>
