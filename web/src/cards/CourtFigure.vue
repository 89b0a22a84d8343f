<script setup lang="ts">
import { computed } from 'vue'

const { red } = defineProps<{ rank: string; red: boolean }>()
const GOLD = '#e5b24a'
const SKIN = '#f8dfc0'
const robe = computed(() => (red ? '#c22f3a' : '#2f4f86'))
const trim = computed(() => (red ? '#2f4f86' : '#c22f3a'))
const hair = computed(() => (red ? '#b9772e' : '#4a3528'))
</script>

<!-- The upper half of a court card. The origin is the middle of the card. -->
<template>
  <g stroke="#2a2433" stroke-width="1.4" stroke-linejoin="round" stroke-linecap="round">
    <path v-if="rank === 'Q'" d="M-19-82C-34-66-24-52-35-32H35C24-52 34-66 19-82Z" :fill="hair" />
    <path
      v-else
      d="M-19-82C-26-70-24-60-28-52-26-44-16-44-12-48H12C16-44 26-44 28-52 24-60 26-70 19-82Z"
      :fill="rank === 'K' ? '#e9e4da' : hair"
    />

    <path d="M-56 0C-56-26-42-37-15-42H15C42-37 56-26 56 0" :fill="robe" />
    <path d="M-15-42H15L13 0H-13Z" :fill="trim" />
    <path
      d="M-15-42-28-38C-28-24-24-10-21 0H-10C-13-12-16-28-15-42ZM15-42 28-38C28-24 24-10 21 0H10C13-12 16-28 15-42Z"
      :fill="rank === 'K' ? '#fffdf8' : GOLD"
    />
    <path d="M-21-31v3M-19-20v3M-17-9v3M21-31v3M19-20v3M17-9v3" stroke-width="2" />
    <path d="m-40-22 4 6-4 6-4-6zM0-17l5 7-5 7-5-7z" :fill="GOLD" stroke="none" />

    <path d="M-8-52v10Q0-30 8-42v-10Z" :fill="SKIN" />
    <path d="M-17-82v15C-17-54-8-46 0-46S17-54 17-67v-15Z" :fill="SKIN" />
    <path d="M-12-73q4-3 8-1M12-73q-4-3-8-1M0-68l-2 8h3" fill="none" stroke-width="1.1" />
    <path d="M-8-68h.1M8-68h.1" stroke-width="3.6" />

    <template v-if="rank === 'K'">
      <path d="M-17-63C-19-44-9-33 0-25 9-33 19-44 17-63 13-56 8-56 0-56S-13-56-17-63Z" fill="#e9e4da" />
      <path
        d="M0-58C-5-60-8-53-13-54-9-49-3-51 0-55 3-51 9-49 13-54 8-53 5-60 0-58ZM-5-43l2 7M5-43l-2 7"
        fill="#fffdf8"
        stroke-width="1.1"
      />
      <path d="M-20-86-25-107-12-97 0-111 12-97 25-107 20-86Z" :fill="GOLD" />
      <path d="M-21-87h42v8h-42Z" :fill="robe" />
      <path d="M-12-83h.1M0-83h.1M12-83h.1M0-96h.1" stroke="#fffdf8" stroke-width="4" />
      <path d="M39-36v-58l4-10 4 10v58Z" fill="#dde4ea" />
      <path d="M32-37h22v5h-8v20h-6v-20h-8Z" :fill="GOLD" />
    </template>
    <template v-else-if="rank === 'Q'">
      <path d="M0-84C-4-77-12-75-19-70V-84H19V-70C12-75 4-77 0-84Z" :fill="hair" />
      <path d="M-19-84-23-100Q-15-91-11-102-5-94 0-107 5-94 11-102 15-91 23-100L19-84Q0-89-19-84Z" :fill="GOLD" />
      <path d="M0-93h.1" :stroke="robe" stroke-width="5" />
      <path d="M-5-55q3-2 5-1 2-1 5 1-5 6-10 0Z" fill="#c22f3a" stroke="none" />
      <path d="M-10-38Q0-24 10-38" fill="none" stroke="#fffdf8" stroke-width="3.5" stroke-dasharray="0 4.5" />
      <path d="M43-12V-62M43-42q9-2 9-11-9 2-9 11" fill="#3d8a5c" stroke="#2c6a45" stroke-width="2" />
      <circle
        v-for="turn in 5"
        :key="turn"
        cy="-7"
        r="5"
        :transform="`translate(43 -70) rotate(${turn * 72})`"
        fill="#dc5560"
        stroke-width="1"
      />
      <circle cx="43" cy="-70" r="4" :fill="GOLD" stroke-width="1" />
    </template>
    <template v-else>
      <path d="M4-94C6-108 20-113 32-110 28-100 18-94 4-94Z" fill="#fffdf8" />
      <path d="M-20-82C-34-90-20-102 0-101S30-90 20-82Z" :fill="trim" />
      <path d="M-20-85h40v7h-40Z" :fill="GOLD" />
      <path d="M-5-55q5 4 10 0" fill="none" stroke="#a8323a" />
      <path d="M-9-45 0-37-11-30-19-41ZM9-45 0-37 11-30 19-41Z" fill="#fffdf8" />
      <path d="M41.5-10v-70h3v70Z" fill="#8a5a30" />
      <path d="M43-104C51-92 50-84 43-77 36-84 35-92 43-104Z" fill="#dde4ea" />
    </template>
    <rect x="37" y="-29" width="12" height="11" rx="4" :fill="SKIN" />
    <path d="M-56 0H56" :stroke="GOLD" stroke-width="5" stroke-linecap="butt" />
  </g>
</template>
