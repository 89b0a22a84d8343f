<script setup lang="ts">
import { computed } from 'vue'
import AdviceMark from '@/table/AdviceMark.vue'
import { tally, type Token, TOKENS } from '../model/gems'
import { usePieces } from '../model/pieces'
import TokenChip from '../pieces/TokenChip.vue'
import { useChoice } from './choice'

/** A stack's tokens by colour. While `open`, they are what a handful is picked from. */
const { stack, open } = defineProps<{ stack: string; open: boolean }>()
const { cards } = usePieces()
const { picked, canAdd, pick, suggested } = useChoice()

const advised = computed(() =>
  suggested.value?.type === (stack === 'bank' ? 'take' : 'discard') ? (suggested.value.gems as Token[]) : [],
)
const piles = computed(() =>
  TOKENS.map((token) => {
    const chips = cards(stack).filter(({ face }) => face === token)
    const lifted = (open && tally(picked.value)[token]) || 0
    return { token, chips, lifted, usable: lifted > 0 || (open && canAdd(token)) }
  }),
)
</script>

<template>
  <div role="group" class="grid grid-cols-6 justify-items-center gap-1">
    <button
      v-for="({ token, chips, lifted, usable }, index) in piles"
      :key="token"
      class="piece ringed aspect-square w-full max-w-14 rounded-full!"
      :class="{
        'card-place': !chips.length,
        marked: usable && !lifted && picked.length,
        'brightness-60': open && !usable && picked.length,
      }"
      :aria-disabled="!usable"
      :aria-pressed="lifted > 0"
      :aria-keyshortcuts="String(index + 1)"
      @click="usable && pick(token)"
    >
      <TokenChip v-if="!chips.length" :token="token" class="opacity-25" />
      <TokenChip
        v-for="(chip, height) in chips"
        :key="chip.id"
        :token="token"
        :data-card="chip.id"
        class="absolute inset-0"
        :style="{ translate: `0 ${-height}px` }"
      />
      <AdviceMark v-if="advised.includes(token)" />
      <span
        class="absolute -right-1 -bottom-1 size-5.5 rounded-full bg-coal text-sm leading-5.5 font-bold text-chalk ring-1 ring-chalk/60"
      >
        {{ chips.length - lifted }}
      </span>
      <span class="sr-only">{{ token }}{{ lifted ? `, ${lifted} picked` : '' }}</span>
    </button>
  </div>
</template>
