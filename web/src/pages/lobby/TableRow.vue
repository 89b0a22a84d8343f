<script setup lang="ts">
import { computed } from 'vue'
import { useSession } from '@/account/session'
import { useKinds } from '@/kinds/kinds'
import { linkedNameAt } from '@/lists/linkedNames'
import LinkedSentence from '@/lists/LinkedSentence.vue'
import RowLink from '@/lists/RowLink.vue'
import type { Summary } from '@/protocol'
import { plain, say, shortListOf } from '@/words/sentence'

/** A game in two lines: what and with whom, and then the slot. `urgent` makes the verb gold. */
const { game } = defineProps<{ game: Summary; verb: string; urgent?: boolean }>()
const session = useSession()
const kinds = useKinds()

const company = computed(() => {
  const others = game.seats.filter(({ user }) => user && user.id !== session.user?.id)
  return others.length ? say` with ${shortListOf(others.map(({ seat }) => linkedNameAt(game.seats, seat)))}` : []
})
</script>

<template>
  <li class="group relative flex items-center gap-3 px-3 py-1.5">
    <div class="min-w-0 flex-1 text-sm">
      <p class="truncate">
        <span class="font-display text-base/5 font-bold">{{ kinds.title(game.kind) }}</span>
        <LinkedSentence :sentence="company" />
      </p>
      <p class="text-muted"><slot /></p>
    </div>
    <RowLink :id="game.id" :verb="verb" :about="kinds.title(game.kind) + plain(company)">
      <span v-if="urgent" class="block rounded-full bg-gold px-3.5 py-1.5 text-coal">{{ verb }}</span>
    </RowLink>
  </li>
</template>
