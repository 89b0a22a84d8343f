import { onScopeDispose, reactive } from 'vue'

/** Tailwind's `lg`, from which the page has a column beside the table. */
const WIDE = '(width >= 64rem)'

/** The window as talk needs to know it. `top` and `height` are the part that an on-screen keyboard leaves in sight. */
export function useViewport() {
  const measure = () => ({
    wide: matchMedia(WIDE).matches,
    hidden: document.hidden,
    top: visualViewport?.offsetTop ?? 0,
    height: visualViewport?.height ?? innerHeight,
  })
  const viewport = reactive(measure())
  const update = () => Object.assign(viewport, measure())
  const listening = new AbortController()
  const { signal } = listening
  document.addEventListener('visibilitychange', update, { signal })
  for (const type of ['resize', 'scroll']) visualViewport?.addEventListener(type, update, { signal })
  onScopeDispose(() => listening.abort())
  return viewport
}
