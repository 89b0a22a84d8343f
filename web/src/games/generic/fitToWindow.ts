import { onMounted, onScopeDispose, type Ref, watch } from 'vue'

const LARGEST = 1.3
const SMALLEST = 0.7
const STEP = 0.05
/** The page's padding below the table, less a pixel for rounding. */
const MARGIN_PX = 11

/**
 * Sets `--scale` on the element so that the table fits the window, if it can: nobody knows beforehand how much a game
 * puts on the table. While the window keeps its width the pieces only ever shrink, so that they do not pulse.
 */
export function useFitToWindow(element: Readonly<Ref<HTMLElement | null>>, contents: () => unknown) {
  let scale = LARGEST
  let width = innerWidth

  function heightAt(tried: number) {
    element.value?.style.setProperty('--scale', tried.toFixed(2))
    const stage = element.value?.parentElement
    return (stage?.getBoundingClientRect().bottom ?? 0) + scrollY + MARGIN_PX
  }

  function fit() {
    if (width !== innerWidth) [scale, width] = [LARGEST, innerWidth]
    if (heightAt(scale) <= innerHeight) return
    // Something that does not shrink may be too tall already.
    const attainable = Math.max(innerHeight, heightAt(SMALLEST))
    while (heightAt(scale) > attainable && scale - STEP / 2 > SMALLEST) scale -= STEP
  }

  onMounted(fit)
  watch(contents, fit, { flush: 'post' })
  addEventListener('resize', fit)
  onScopeDispose(() => removeEventListener('resize', fit))
}
