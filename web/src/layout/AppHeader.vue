<script setup lang="ts">
import { RouterLink } from 'vue-router'
import AccountButton from '@/account/AccountButton.vue'
import { useOwnAccount } from '@/account/ownAccount'
import { useSession } from '@/account/session'
import { lazyComponent } from '@/feedback/lazyComponent'
import { PREFIX } from '@/net/prefix'
import { site } from '@/net/site'
import WaitingBadge from './WaitingBadge.vue'

const AccountNotices = lazyComponent('News of your account', () => import('@/account/AccountNotices.vue'))

defineProps<{ title?: string }>()
const session = useSession()
const account = useOwnAccount()
</script>

<template>
  <header
    class="relative flex h-14 shrink-0 items-center gap-1 sm:gap-2 short:h-10"
    :class="{ 'max-sm:pt-3.5': $slots.notice }"
  >
    <!-- A long name of the site gives way before anything else does. At a table, it leaves the middle to the clocks. -->
    <RouterLink to="/lobby" class="relative flex max-w-max min-w-8 grow-3 basis-0 items-center gap-2 rounded-lg">
      <img :src="`${PREFIX}/icon.svg`" :alt="`${site.name} lobby`" class="size-8 shrink-0" />
      <WaitingBadge v-if="title" class="absolute -bottom-1 left-3.5" />
      <span
        aria-hidden="true"
        translate="no"
        dir="auto"
        class="truncate font-display text-xl font-bold"
        :class="{ 'max-sm:hidden lg:max-w-44': title, 'max-[34rem]:hidden': session.user }"
        >{{ site.name }}</span
      >
    </RouterLink>
    <template v-if="title">
      <span class="text-xl text-muted max-sm:hidden" aria-hidden="true">/</span>
      <h1 class="line-clamp-2 font-display text-base/4.5 wrap-anywhere max-[24rem]:text-sm/4 sm:text-xl">
        {{ title }}
      </h1>
    </template>
    <!-- A line of news has a place of its own, where it covers nothing: above the buttons on a phone, else beside them. -->
    <div v-if="$slots.notice" class="inset-x-0 top-0 min-w-0 flex-1 max-sm:absolute"><slot name="notice" /></div>
    <div
      class="ml-auto flex min-w-0 items-center sm:gap-0.5"
      :class="{ 'shrink-0 max-sm:[&>.button-quiet]:px-1': title }"
    >
      <slot /><AccountButton :compact="Boolean(title)" />
    </div>
  </header>
  <AccountNotices v-if="site.members_only || account.me?.admin_logins.length" />
</template>
