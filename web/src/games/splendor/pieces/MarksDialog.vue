<script setup lang="ts">
import ModalDialog from '@/controls/ModalDialog.vue'
import CardFace from './CardFace.vue'
import GemStone from './GemStone.vue'
import NobleTile from './NobleTile.vue'
import TokenChip from './TokenChip.vue'

defineEmits<{ close: [] }>()
</script>

<template>
  <ModalDialog title="What the marks mean" @close="$emit('close')">
    <!-- The focus starts here, so that a small screen shows the top of the list. -->
    <ul class="space-y-3 text-sm outline-none *:flex *:items-center *:gap-3" tabindex="-1" autofocus>
      <li>
        <CardFace
          :card="{ tier: 2, bonus: 'green', points: 2, cost: { blue: 5, red: 3 } }"
          :lacking="{ blue: 2 }"
          class="w-16 shrink-0"
        />
        <p>
          <b>A card</b> has its points and its bonus at the top, and its cost below. A
          <b class="text-danger">red number</b> is how many you still lack after your bonuses and tokens; gold can pay
          those. A tick means that you have enough.
        </p>
      </li>
      <li>
        <span class="grid w-16 shrink-0 place-items-center">
          <span
            class="grid h-10 w-8 place-items-center rounded bg-[#fbf5e4] ring-1 ring-black/20 forced-color-adjust-none"
          >
            <GemStone token="green" :count="2" class="size-7" />
          </span>
        </span>
        <p>
          <b>Bonuses</b> are the upright tiles under a player’s name: the cards bought, by colour. Each takes one off
          that colour in every cost, and is never spent.
        </p>
      </li>
      <li>
        <span class="grid w-16 shrink-0 place-items-center *:col-start-1 *:row-start-1">
          <TokenChip token="blue" bare class="w-8" />
          <b aria-hidden="true" class="rounded-full bg-[#1f63c9] px-1 text-white forced-color-adjust-none">3</b>
        </span>
        <p><b>Tokens</b> are the round chips beside them. You spend them when you buy, and may keep ten.</p>
      </li>
      <li>
        <NobleTile
          face="N01"
          :noble="{ points: 3, cost: { green: 4, red: 4 } }"
          :lacking="{ green: 2, red: 4 }"
          class="w-16 shrink-0"
        />
        <p><b>A noble</b> wants bonuses, not tokens. Its red numbers are the cards that you still need.</p>
      </li>
    </ul>
    <div class="mt-4 text-right"><button class="button button-main" @click="$emit('close')">Got it</button></div>
  </ModalDialog>
</template>
