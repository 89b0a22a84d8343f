import { onScopeDispose, ref, watch } from 'vue'

/** About the time from deciding on a tap to making it. */
const SETTLE_MS = 500

/**
 * Is true for a moment at first, and whenever `layout` changes. Buttons that have just come or moved should take no
 * taps meanwhile, since the finger was aimed at something else.
 */
export function useSettling(layout: () => unknown) {
  const settling = ref(true)
  let timer: ReturnType<typeof setTimeout> | undefined

  function begin() {
    settling.value = true
    clearTimeout(timer)
    timer = setTimeout(() => (settling.value = false), SETTLE_MS)
  }

  watch(layout, begin, { immediate: true })
  onScopeDispose(() => clearTimeout(timer))
  return settling
}
