<script setup lang="ts">
import { useSettling } from '@/controls/settling'
import ShortList from '@/lists/ShortList.vue'
import { useOwnGames } from '@/people/ownGames'
import InvitationRow from './InvitationRow.vue'

const ownGames = useOwnGames()
// The rows move when one of them goes, and when the list of turns above them grows or shrinks.
const settling = useSettling(() => [ownGames.waitingForMe.length, ...ownGames.invitations.map(({ id }) => id)].join())
</script>

<template>
  <ShortList
    v-if="ownGames.invitations.length"
    v-slot="{ shown }"
    title="Invitations"
    :items="ownGames.invitations"
    :most="2"
  >
    <InvitationRow v-for="game in shown" :key="game.id" :game="game" :class="{ 'pointer-events-none': settling }" />
  </ShortList>
</template>
