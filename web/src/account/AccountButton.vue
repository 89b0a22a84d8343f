<script setup lang="ts">
import { ref, watch } from 'vue'
import { lazyComponent } from '@/feedback/lazyComponent'
import { useSession } from './session'

const AccountDialog = lazyComponent('Your account', () => import('./AccountDialog.vue'))

const { compact } = defineProps<{ compact?: boolean }>()
const session = useSession()
const open = ref(false)

watch(
  () => session.user?.id,
  () => (open.value = false),
)
</script>

<template>
  <template v-if="session.user">
    <button
      class="button"
      :class="compact ? 'button-icon' : 'button-quiet min-w-0 shrink gap-1.5 max-sm:px-2'"
      :title="compact ? 'Account' : undefined"
      aria-haspopup="dialog"
      @click="open = true"
    >
      <svg
        viewBox="0 0 24 24"
        class="size-5 shrink-0"
        fill="none"
        stroke="currentColor"
        stroke-width="1.8"
        aria-hidden="true"
      >
        <circle cx="12" cy="8" r="4" />
        <path d="M4 21a8 7 0 0 1 16 0" stroke-linecap="round" />
      </svg>
      <span class="sr-only">Account</span>
      <template v-if="!compact">
        <bdi translate="no" class="truncate">{{ session.user.name }}</bdi>
        <span v-if="session.scope === 'tab'" class="shrink-0 text-xs font-normal text-muted max-sm:hidden"
          >this tab</span
        >
      </template>
    </button>
    <AccountDialog v-if="open" :user="session.user" @close="open = false" />
  </template>
</template>
