import { type Ref, ref, watch } from 'vue'

/** An element's height in pixels, kept up to date. */
export function useHeight(element: Readonly<Ref<HTMLElement | null>>) {
  const height = ref(0)
  watch(element, (box, _, onCleanup) => {
    if (!box) return
    const observer = new ResizeObserver(() => (height.value = box.offsetHeight))
    observer.observe(box)
    onCleanup(() => observer.disconnect())
  })
  return height
}
