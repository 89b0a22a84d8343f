<script setup lang="ts">
import { computed } from 'vue'
import { RouterLink } from 'vue-router'
import { useSession } from '@/account/session'
import { useKinds } from '@/kinds/kinds'
import AwayCountdown from '@/lists/AwayCountdown.vue'
import { countdownOf, endsSooner } from '@/people/summary'
import { gamePath } from '@/navigation/addresses'
import type { Summary } from '@/protocol'

const { games } = defineProps<{ games: Summary[] }>()
const kinds = useKinds()
const session = useSession()

const soonest = computed(() => games.flatMap((game) => countdownOf(game, session.user) ?? []).sort(endsSooner)[0])
</script>

<template>
  <!-- A live game may be lost while its row is out of sight. -->
  <aside v-if="soonest" aria-label="A game is waiting" class="pointer-events-none fixed inset-x-3 bottom-3 z-30">
    <RouterLink
      :to="gamePath(soonest.game.id)"
      class="pointer-events-auto mx-auto flex min-h-11 w-fit items-center gap-3 rounded-xl border border-transparent bg-gold px-4 py-1 text-sm text-coal shadow-lg"
    >
      <span>
        <b>{{ kinds.title(soonest.game.kind) }}</b> · <AwayCountdown :countdown="soonest" />
      </span>
      <b class="underline">Return</b>
    </RouterLink>
  </aside>
</template>
