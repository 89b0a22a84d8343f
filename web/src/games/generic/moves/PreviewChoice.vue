<script setup lang="ts">
import { useTable } from '@/table/context'
import SentenceText from '@/words/SentenceText.vue'
import { captionOf } from './captions'
import { useChoice } from './choice'
import MoveButton from './MoveButton.vue'
import type { Offer } from './offers'
import ValueText from './ValueText.vue'

/** The actions that point at cards. One is always previewed on the table, so none is sent unseen. */
const { act } = useTable()
const { rules, asked, previewable, considered, wished } = useChoice()
const caption = (offer: Offer) => captionOf(offer, { rules, snapshot: asked.value.snapshot })
</script>

<template>
  <div v-if="previewable.length > 1" class="move-fields">
    <button
      v-for="(offer, index) in previewable"
      :key="index"
      class="chip h-10"
      :aria-pressed="offer === considered"
      @click="wished = offer.action"
    >
      <SentenceText v-if="!offer.fields.length" :sentence="caption(offer)" />
      <ValueText
        v-for="field in offer.fields"
        :key="field"
        :offer="offer"
        :field="field"
        :value="offer.action[field]"
      />
    </button>
  </div>
  <MoveButton
    v-if="considered"
    :caption="caption(considered)"
    :tone="considered.look.tone"
    :action="considered.action"
    class="min-w-30"
    @press="act(considered.action)"
  />
</template>
