<script setup lang="ts">
import { computed, onMounted, onScopeDispose, ref, shallowRef, useTemplateRef } from 'vue'
import type { Screen } from '@/games/screen'
import type { Sample } from '@/protocol'
import CardText from '@/words/CardText.vue'
import { type Box, pinsOf, type PlacedPin, placePins } from './pins'
import SampleTable from './SampleTable.vue'

/** The most of the window's height that the picture takes, so that the start of the legend shows beneath it. */
const TALLEST = 0.58
/** A long table is let past that, rather than made too small to read. */
const LEGIBLE_SCALE = 0.6

const { sample, screen } = defineProps<{ sample: Sample; screen: Screen }>()
const figure = useTemplateRef('figure')
const picture = useTemplateRef('picture')
const table = useTemplateRef('table')
const pins = screen.pins ?? pinsOf(sample.rules)
const placed = shallowRef<PlacedPin[]>([])
const absent = computed(() => pins.filter(({ at }) => !placed.value.some((pin) => pin.at === at)))
const scale = ref(0)
const size = shallowRef({ width: 0, height: 0 })

const inPixels = (box: Partial<Box>) =>
  Object.fromEntries(Object.entries(box).map(([side, length]) => [side, `${length}px`]))

let frame = 0

function fit() {
  if (!figure.value || !table.value) return
  const { offsetWidth, offsetHeight } = table.value
  const byHeight = Math.max(LEGIBLE_SCALE, (innerHeight * TALLEST) / offsetHeight)
  scale.value = Math.min(1, figure.value.clientWidth / offsetWidth, byHeight)
  size.value = { width: offsetWidth * scale.value, height: offsetHeight * scale.value }
  frame = requestAnimationFrame(() => (placed.value = picture.value ? placePins(picture.value, pins) : []))
}

function fitSoon() {
  cancelAnimationFrame(frame)
  frame = requestAnimationFrame(fit)
}

// The generic table rearranges itself, without changing its size, once it has measured its box.
const changes = new MutationObserver(fitSoon)
const sizes = new ResizeObserver(fitSoon)
onMounted(() => {
  fit()
  changes.observe(table.value!, { subtree: true, childList: true, attributes: true })
  for (const element of [figure.value!, table.value!]) sizes.observe(element)
})
onScopeDispose(() => {
  changes.disconnect()
  sizes.disconnect()
  cancelAnimationFrame(frame)
})
</script>

<template>
  <figure ref="figure">
    <div
      ref="picture"
      role="img"
      :aria-label="`A table of ${sample.rules.title} during a game`"
      class="relative mx-auto overflow-clip select-none"
      :style="inPixels(size)"
    >
      <div ref="table" class="absolute origin-top-left" :style="{ scale }">
        <SampleTable :snapshot="sample.snapshot" :screen="screen" />
      </div>
      <span v-for="{ at, outline } in placed" :key="at" class="outline-of-pin" :style="inPixels(outline)" />
      <span
        v-for="({ at, x, y }, index) in placed"
        :key="at"
        data-pin
        class="pin absolute -translate-1/2"
        :style="inPixels({ left: x, top: y })"
      >
        {{ index + 1 }}
      </span>
    </div>
    <figcaption v-if="pins.length" class="mt-3 space-y-1.5 text-sm wrap-anywhere">
      <ol v-if="placed.length" aria-label="In the picture" class="space-y-1.5">
        <li v-for="({ at, text }, index) in placed" :key="at" class="flex gap-2">
          <span class="pin shrink-0" aria-hidden="true">{{ index + 1 }}</span>
          <p class="min-w-0">
            <CardText :text="text" />
          </p>
        </li>
      </ol>
      <ul v-if="absent.length" aria-label="At other moments" class="list-disc space-y-1.5 pl-7">
        <li v-for="{ at, label, text } in absent" :key="at">
          <b v-if="label" class="mr-1">{{ label }}:</b> <CardText :text="text" />
        </li>
      </ul>
    </figcaption>
  </figure>
</template>

<style scoped>
/* Gold would pass for one of the table's own marks. */
figure {
  --pin: #9be7ff;
}

.pin {
  display: grid;
  place-items: center;
  width: 20px;
  height: 20px;
  border: 1px solid #06283a;
  border-radius: 50%;
  background: var(--pin);
  color: #06283a;
  font-size: 12px;
  font-weight: 700;
  line-height: 1;
  white-space: nowrap;
}

.outline-of-pin {
  position: absolute;
  border-radius: 4px;
  outline: 1.5px solid var(--pin);
  outline-offset: 1px;
}
</style>
