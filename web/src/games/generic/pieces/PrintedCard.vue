<script setup lang="ts">
import { computed } from 'vue'
import { filled } from '../model/colours'
import { drawnAs, signOf } from '../model/marks'
import { type Piece, printedName } from '../model/pieces'
import { formatValue, humanize } from '../model/wording'

/** A card that is not one of the 52. On its back it shows what its marks make known of it. */
const { piece } = defineProps<{ piece: Piece }>()
const name = computed(() => printedName(piece))
const longestWord = computed(() => Math.max(...name.value.split(' ').map((word) => word.length), 1))
const values = computed(() =>
  piece.print ? [] : Object.entries(piece.values).filter(([key]) => !/^colou?r$/.test(key)),
)
const knownMarks = computed(() => (piece.face === null ? drawnAs(piece.marks, 'known') : []))
const known = computed(() => knownMarks.value.flatMap((mark) => mark.values))
const colours = computed(() => filled(known.value.find(({ colour }) => colour)?.colour ?? piece.colour))
/** With a corner and a picture or a symbol, a card says enough without its name. */
const isNamed = computed(() => !(piece.print?.corner && (piece.print.picture || piece.print.symbol)))
</script>

<template>
  <div
    class="card-shape flex flex-col overflow-hidden border-[4cqw] border-[#fffdf8] bg-[#fffdf8] text-[#20212b] shadow-[0_0_0_1px_#00000033,0_2px_6px_#00000055]"
  >
    <div
      class="relative flex min-h-[38cqw] grow flex-col items-center justify-center gap-[3cqw] rounded-[4cqw] text-center"
      :style="colours"
    >
      <b
        v-if="known.length"
        translate="no"
        :data-about="`mark:${knownMarks[0]!.name}`"
        class="mb-[30cqw] text-[48cqw] leading-none"
      >
        {{ known.map(signOf).join('') }}
      </b>
      <span v-else-if="piece.face === null" class="back absolute inset-[7cqw] rounded-[3cqw] border border-gold/60" />
      <template v-else>
        <b v-if="piece.print?.corner" translate="no" class="absolute top-[2cqw] left-[4cqw] z-1 grid leading-none">
          <span :style="{ fontSize: `${Math.min(50, 100 / piece.print.corner.length)}cqw` }">{{
            piece.print.corner
          }}</span>
          <span v-if="piece.print.picture" class="text-[28cqw]">{{ piece.print.symbol }}</span>
        </b>
        <img
          v-if="piece.print?.picture"
          :src="piece.print.picture"
          alt=""
          draggable="false"
          :class="isNamed ? 'size-[76cqw]' : 'mt-[16cqw] ml-[30cqw] size-[58cqw]'"
        />
        <span v-else-if="piece.print?.symbol" translate="no" class="text-[48cqw] leading-none">{{
          piece.print.symbol
        }}</span>
        <bdi
          v-if="isNamed"
          class="line-clamp-4 font-display font-bold wrap-anywhere"
          :style="{ fontSize: `${Math.min(piece.print ? 24 : 44, Math.max(12, 140 / longestWord))}cqw` }"
        >
          {{ name }}
        </bdi>
        <bdi v-if="piece.print?.text && !piece.print.picture" class="line-clamp-4 text-[12cqw] wrap-anywhere">
          {{ piece.print.text }}
        </bdi>
      </template>
    </div>
    <p
      v-for="[key, value] in values"
      :key="key"
      class="flex flex-wrap justify-between gap-x-[4cqw] px-[3cqw] pt-[2cqw] text-[15cqw]"
    >
      <span>{{ humanize(key) }}</span>
      <b>{{ formatValue(value) }}</b>
    </p>
  </div>
</template>

<style scoped>
.back {
  background:
    repeating-linear-gradient(60deg, #f0c86630 0 1px, #0000 1px 11cqw),
    repeating-linear-gradient(-60deg, #f0c86630 0 1px, #0000 1px 11cqw);
}
</style>
