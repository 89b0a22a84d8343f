import { nextTick, onMounted, onScopeDispose, ref, type Ref, watch } from 'vue'
import { formOf, type TableForm } from './model/seating'

/**
 * The savings that are made before the table scrolls, each on top of those before it. A `cramped` table does without
 * avatars and other ornament, a `tight` one has the smallest pieces that can be read, and a `terse` one says less.
 */
const SAVINGS = ['cramped', 'tight', 'terse']
/** For each number of savings, the scales of the pieces. */
const SCALES = [[1.4, 1.3, 1.2, 1.1, 1, 0.9, 0.8], [1, 0.9, 0.8, 0.7, 0.6], [0.8, 0.7, 0.6], [0.6]]
/** The ways to draw the table, from the roomiest. */
const SIZES = SCALES.flatMap((scales, savings) => scales.map((scale) => ({ scale, savings })))
/** To scroll sideways is far worse than to scroll down. */
const SIDEWAYS_COST = 100
const MOST_PINNED = 0.6

type Box = Readonly<Ref<HTMLElement | null>>

/**
 * Chooses the table's form by the size of `box`, and sets `--scale` and savings such as `data-tight` on it so that all
 * in `felt` fits, if it can: nobody knows beforehand how much a game puts on the table. While the box keeps its size,
 * pieces only ever shrink, so that they do not pulse. What still does not fit `overflows`, and scrolls.
 */
export function useFitToBox(box: Box, felt: Box, own: () => HTMLElement | undefined, contents: () => unknown) {
  const form = ref<TableForm>(formOf(innerWidth, innerHeight))
  const overflows = ref(false)
  /** Whether the viewer's own seat can stay in sight while the felt scrolls, and still leave room to see the rest. */
  const pinned = ref(false)
  let size = 0

  function excessAt(tried: number) {
    const { scale, savings } = SIZES[tried]!
    box.value!.style.setProperty('--scale', String(scale))
    SAVINGS.forEach((name, at) => box.value!.toggleAttribute(`data-${name}`, at < savings))
    const { scrollHeight, clientHeight, scrollWidth, clientWidth } = felt.value!
    return scrollHeight - clientHeight + (scrollWidth - clientWidth) * SIDEWAYS_COST
  }

  function fit() {
    if (!box.value || !felt.value) return
    if (excessAt(size) > 0) {
      // Something that does not shrink may be too large already.
      const attainable = excessAt(SIZES.length - 1)
      while (excessAt(size) > attainable) size++
    }
    overflows.value = excessAt(size) > 0
    pinned.value = overflows.value && (own()?.offsetHeight ?? 0) < felt.value.clientHeight * MOST_PINNED
  }

  async function startAgain() {
    if (!box.value?.clientWidth) return
    form.value = formOf(box.value.clientWidth, box.value.clientHeight)
    await nextTick()
    size = 0
    fit()
  }

  const observer = new ResizeObserver((changes) =>
    changes.some(({ target }) => target === box.value) ? startAgain() : fit(),
  )
  onMounted(() => [box, felt].forEach(({ value }) => observer.observe(value!)))
  onScopeDispose(() => observer.disconnect())
  watch(contents, fit, { flush: 'post' })
  return { form, overflows, pinned }
}
