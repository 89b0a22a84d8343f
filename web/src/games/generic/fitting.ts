import { onMounted, onScopeDispose, type Ref, watch } from 'vue'

const LARGEST = 1.3
const SMALLEST = 0.7
const STEP = 0.05

/**
 * Sets `--scale` on the element so that the page fits the window, if it can: nobody knows beforehand how much a game
 * puts on the table. While the window keeps its width the pieces only ever shrink, so that they do not pulse.
 */
export function useFitting(element: Readonly<Ref<HTMLElement | null>>, contents: () => unknown) {
  let scale = LARGEST
  let width = innerWidth

  function heightAt(tried: number) {
    element.value?.style.setProperty('--scale', tried.toFixed(2))
    return document.documentElement.scrollHeight
  }

  function fit() {
    if (width !== innerWidth) [scale, width] = [LARGEST, innerWidth]
    let height = heightAt(scale)
    while (height > innerHeight && scale - STEP / 2 > SMALLEST) {
      const smaller = heightAt(scale - STEP)
      // Then it is something beside the table that is too tall.
      if (smaller === height) break
      ;[scale, height] = [scale - STEP, smaller]
    }
    heightAt(scale)
  }

  onMounted(fit)
  watch(contents, fit, { flush: 'post' })
  addEventListener('resize', fit)
  onScopeDispose(() => removeEventListener('resize', fit))
}
