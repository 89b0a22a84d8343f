<script setup lang="ts">
import { computed, ref } from 'vue'
import AdviceMark from '@/table/AdviceMark.vue'
import { useTable } from '@/table/context'
import { entriesOf, less, spelled, type Tally, tally, type Token, totalOf } from '../model/gems'
import { usePieces } from '../model/pieces'
import GemStone from '../pieces/GemStone.vue'
import { type Target, useChoice } from './choice'

/** Buying or reserving the chosen card. */
const { target } = defineProps<{ target: Target }>()
const { act } = useTable()
const { development, owed, held, lacking, tokens } = usePieces()
const { offered, suggested, isSuggested } = useChoice()

const buy = computed(() => offered('buy', target))
const reserve = computed(() => offered('reserve', target))
const cost = computed(() => development(target.card ?? null)?.cost ?? {})
const short = computed(() => lacking(cost.value) ?? {})
/** Tokens that the player would rather keep, paying gold for each. */
const kept = ref<Token[]>([])
const payment = computed<Tally>(() => ({
  ...less(less(owed(cost.value) ?? {}, short.value), tally(kept.value)),
  gold: totalOf(short.value) + kept.value.length,
}))
const spareGold = computed(() => (held().gold ?? 0) > (payment.value.gold ?? 0))
const parts = computed(() =>
  entriesOf(payment.value).map(({ token, count }) =>
    token === 'gold'
      ? { token, count, label: 'Use less gold', press: kept.value.length ? () => kept.value.pop() : undefined }
      : {
          token,
          count,
          label: `Pay gold instead of one ${token}`,
          press: spareGold.value ? () => kept.value.push(token) : undefined,
        },
  ),
)
</script>

<template>
  <div class="flex min-w-0 flex-1 flex-wrap items-center gap-x-1.5" :class="{ '@max-4xl:basis-full': buy }">
    <template v-if="buy">
      <span aria-live="polite">
        {{ parts.length ? 'Pay' : 'Your bonuses cover it' }}<span class="sr-only">{{ ` ${spelled(payment)}` }}</span>
      </span>
      <template v-for="{ token, count, label, press } in parts" :key="token">
        <button v-if="press" class="button min-h-9 px-1.5" :title="label" @click="press">
          <GemStone :token="token" :count="count" class="size-6" />
          <span class="sr-only">{{ label }}</span>
        </button>
        <GemStone v-else :token="token" :count="count" class="size-6" />
      </template>
      <span v-if="spareGold && parts.some(({ token }) => token !== 'gold')" class="text-xs"
        >Press a gem to use gold</span
      >
    </template>
    <template v-else-if="target.card">
      <span
        >You lack<span class="sr-only">{{ ` ${spelled(short)}` }}</span></span
      >
      <GemStone
        v-for="{ token, count } in entriesOf(short)"
        :key="token"
        :token="token"
        :count="count"
        class="size-6"
      />
      <span v-if="held().gold">and hold {{ held().gold }} gold</span>
    </template>
    <template v-else>The top card of tier {{ target.tier }}, unseen by the others</template>
  </div>
  <button
    v-if="buy"
    class="button button-gold relative"
    data-confirm
    @click="act(kept.length ? { ...buy, pay: payment } : buy)"
  >
    Buy
    <AdviceMark v-if="isSuggested(target) && suggested?.type === 'buy'" />
  </button>
  <button
    v-if="reserve"
    class="button relative px-3"
    :class="{ 'button-gold': !buy }"
    data-confirm
    @click="act(reserve)"
  >
    Reserve{{ tokens('bank').gold ? ' + gold' : '' }}
    <AdviceMark v-if="isSuggested(target) && suggested?.type === 'reserve'" />
  </button>
</template>
