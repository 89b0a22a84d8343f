<script setup lang="ts">
import BulbIcon from './BulbIcon.vue'
</script>

<template>
  <!-- It lies over the nearest positioned element, and takes that one's shape. -->
  <span data-advised class="advised forced-color-adjust-none">
    <BulbIcon class="bulb" />
    <span class="sr-only">, suggested</span>
  </span>
</template>

<style scoped>
.advised {
  position: absolute;
  inset: 0;
  border-radius: inherit;
  box-shadow:
    inset 0 0 0 2px var(--color-advice),
    0 0 0 2px var(--color-advice),
    0 0 0 3.5px #06222b,
    0 0 12px 4px #62e0ffb0;
  pointer-events: none;
}

/* In a fanned hand, only the left of a card is in sight. */
.bulb {
  position: absolute;
  top: -1.05rem;
  left: 0;
  width: 1.2rem;
  padding: 0.1rem;
  border-radius: 50%;
  background: var(--color-advice);
  box-shadow: 0 0 0 1.5px #06222b;
  color: #06222b;
}

/* A bar of buttons scrolls, and would cut off a bulb that stands out. */
.in-bar .bulb {
  top: -0.15rem;
  left: -0.15rem;
  width: 0.95rem;
  padding: 0.05rem;
}
</style>
