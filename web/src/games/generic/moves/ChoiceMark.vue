<script setup lang="ts">
import { computed, nextTick } from 'vue'
import AdviceMark from '@/table/AdviceMark.vue'
import { useChoice } from './choice'
import { focusBar, moveFocus } from './focus'

/** This button lies over a card, a square or a plate while that has a part in the player's choice. */
defineOptions({ inheritAttrs: false })
const { target, name } = defineProps<{ target: string; name: string }>()
const { marks, path, left, emptyPlaces, pending, advised, stateOf, isPicked, isNext, touch } = useChoice()
const state = computed(() => stateOf(target))
const label = computed(() => {
  const verbs = [...(marks.value.get(target)?.verbs ?? [])].join(' or ')
  const notes = (state.value === 'previewed' ? '; pointed at' : '') + (advised.value?.has(target) ? '; suggested' : '')
  return `${verbs ? `${verbs}: ` : ''}${name}${notes}`
})
const isDot = computed(() => state.value === 'open' && isNext(target) && emptyPlaces.value.has(target))
const isTarget = computed(() => state.value === 'open' && isNext(target) && path.value.length > 0 && !isDot.value)

async function press({ detail }: MouseEvent) {
  touch(target)
  await nextTick()
  // With nothing more to touch, the keyboard goes on to the button that confirms.
  const isComplete = path.value.includes(target) && left.value.every(({ next }) => !next.length)
  if (detail === 0 && isComplete && !pending.value) focusBar()
}
</script>

<template>
  <AdviceMark v-if="advised?.has(target)" :aria-hidden="Boolean(state)" />
  <button
    v-if="state"
    v-bind="$attrs"
    :data-mark="target"
    :data-state="state"
    :aria-label="label"
    :aria-pressed="isPicked(target) || undefined"
    :aria-disabled="state === 'barred' || undefined"
    :aria-busy="isPicked(target) && pending !== null"
    :tabindex="state === 'barred' ? -1 : undefined"
    :title="name"
    class="mark ringed"
    :class="{ dot: isDot, target: isTarget, aside: state === 'open' && !isNext(target) }"
    @click="press"
    @keydown="moveFocus"
  >
    <svg v-if="state === 'picked' || state === 'previewed'" viewBox="0 0 16 16" aria-hidden="true">
      <circle cx="8" cy="8" r="7.4" />
      <path :d="state === 'picked' ? 'm4.6 8.2 2.4 2.4 4.4-4.8' : 'M8 4.2v7M5 8.4l3 3 3-3'" />
    </svg>
  </button>
</template>

<style scoped>
.mark {
  position: absolute;
  inset: 0;
  border-radius: inherit;
  outline-offset: 4px;

  &:focus-visible {
    outline-width: 3px;
  }

  &[aria-busy='true'] {
    cursor: progress;
  }
}

/* Squares have no room between them, so their rings lie inside. */
.ring-inset {
  --inset: inset;
  z-index: 1;
  outline-offset: 0;

  svg {
    inset: -0.3rem -0.2rem auto auto;
    width: 0.95rem;
  }
}

[data-state='open'] {
  box-shadow: var(--inset,) 0 0 0 2px var(--color-gold);

  @media (hover: hover) {
    &:hover {
      background: #f0c86630;
    }
  }
}

/* What would take the place of a pick must not be mistaken for the next step. A hint has its own ring. */
.aside:not(:hover),
[data-advised] + [data-state='open'],
.dot {
  box-shadow: none;
}

.dot::after {
  content: '';
  position: absolute;
  inset: 0;
  width: 34%;
  aspect-ratio: 1;
  margin: auto;
  border-radius: 50%;
  background: var(--color-gold);
  box-shadow: 0 0 0 2px var(--color-coal);
}

[data-state='picked'],
[data-state='previewed'] {
  box-shadow:
    var(--inset,) 0 0 0 3px var(--color-chalk),
    var(--inset,) 0 0 0 4.5px var(--color-coal);
}

[data-state='barred'] {
  cursor: not-allowed;
}

svg {
  position: absolute;
  top: -0.95rem;
  left: 0.15rem;
  width: 1.1rem;
  fill: var(--color-chalk);
  stroke: var(--color-coal);
  pointer-events: none;
}

path {
  fill: none;
  stroke-width: 2;
  stroke-linecap: round;
  stroke-linejoin: round;
}
</style>
