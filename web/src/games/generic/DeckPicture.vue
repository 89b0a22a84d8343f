<script setup lang="ts">
import { computed } from 'vue'
import { useKinds } from '@/kinds/kinds'
import { pieceOf, shapeOf } from './model/pieces'
import PieceFace from './pieces/PieceFace.vue'

const POSES = ['translate-y-2 -rotate-12', '-translate-y-1', 'translate-y-2 rotate-12']

/** Three of the game's own components, picked by its name so that games with the same deck look different. */
const { kind } = defineProps<{ kind: string }>()
const kinds = useKinds()
const pieces = computed(() => {
  const declared = kinds.find(kind)?.decks ?? []
  const decks = declared.length ? declared : [{ name: 'tokens', faces: [...kind.toUpperCase()], values: {} }]
  const salt = [...kind].reduce((sum, letter) => sum + letter.charCodeAt(0), 0)
  return POSES.map((_, index) => {
    const deck = decks[index % decks.length]!
    const face = deck.faces[declared.length ? (salt + index * 17) % deck.faces.length : index % kind.length]
    const state = shapeOf(deck) === 'die' ? { value: 1 + ((salt + index * 2) % 6) } : {}
    return pieceOf(decks, { face, state }, deck)
  })
})
</script>

<template>
  <div class="flex items-center justify-center">
    <PieceFace
      v-for="(piece, index) in pieces"
      :key="index"
      :piece="piece"
      :class="[POSES[index], piece.shape === 'die' || piece.shape === 'token' ? 'mx-1.5 w-14' : '-mx-2 w-20']"
    />
  </div>
</template>
