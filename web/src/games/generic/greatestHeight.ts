import { onMounted, onScopeDispose, ref, type Ref } from 'vue'

/** The greatest height that an element has had at its present width, so that what is beside it need not jump. */
export function useGreatestHeight(element: Readonly<Ref<HTMLElement | null>>) {
  const greatest = ref(0)
  let width = 0
  const observer = new ResizeObserver(() => {
    const { offsetWidth = 0, offsetHeight = 0 } = element.value ?? {}
    const height = offsetWidth === width ? Math.max(greatest.value, offsetHeight) : offsetHeight
    width = offsetWidth
    // Resizing other observed elements from within an observer counts as a loop.
    requestAnimationFrame(() => (greatest.value = height))
  })
  onMounted(() => observer.observe(element.value!))
  onScopeDispose(() => observer.disconnect())
  return greatest
}
