import { nextTick, onMounted, onScopeDispose, ref, type Ref, watch } from 'vue'
import { formOf, type TableForm } from './model/seating'

const LARGEST = 1.4
const SMALLEST = 0.6
const STEP = 0.05

type Box = Readonly<Ref<HTMLElement | null>>

/**
 * Chooses the table's form by the size of `box`, and sets `--scale` on it so that all in `felt` fits, if it can: nobody
 * knows beforehand how much a game puts on the table. While the box keeps its size, pieces only ever shrink, so that they
 * do not pulse. What still does not fit `overflows`, and scrolls.
 */
export function useFitToBox(box: Box, felt: Box, contents: () => unknown) {
  const form = ref<TableForm>(formOf(innerWidth, innerHeight))
  const overflows = ref(false)
  let scale = LARGEST

  function excessAt(tried: number) {
    box.value!.style.setProperty('--scale', tried.toFixed(2))
    const { scrollHeight, clientHeight, scrollWidth, clientWidth } = felt.value!
    return scrollHeight - clientHeight + scrollWidth - clientWidth
  }

  function fit() {
    if (!box.value || !felt.value) return
    if (excessAt(scale) > 0) {
      // Something that does not shrink may be too large already.
      const attainable = excessAt(SMALLEST)
      while (excessAt(scale) > attainable && scale - STEP / 2 > SMALLEST) scale -= STEP
    }
    overflows.value = excessAt(scale) > 0
  }

  async function startAgain() {
    if (!box.value?.clientWidth) return
    form.value = formOf(box.value.clientWidth, box.value.clientHeight)
    await nextTick()
    scale = LARGEST
    fit()
  }

  const observer = new ResizeObserver((changes) =>
    changes.some(({ target }) => target === box.value) ? startAgain() : fit(),
  )
  onMounted(() => [box, felt].forEach(({ value }) => observer.observe(value!)))
  onScopeDispose(() => observer.disconnect())
  watch(contents, fit, { flush: 'post' })
  return { form, overflows }
}
