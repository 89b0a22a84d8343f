/** Moving the keyboard's focus among the things that can be touched, and keeping it when they go. */
import { onScopeDispose, type Ref, watch } from 'vue'
import { useTable } from '@/table/context'

const MARKS = '[data-mark]:not([aria-disabled=true])'
const CONTROLS = '[data-moves] :is(button, input, select)'
const DIRECTIONS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
}
/** How much more a step aside counts than a step ahead, so that an arrow keeps to its row or column. */
const ASIDE = 3

const inSight = (selector: string) =>
  [...document.querySelectorAll<HTMLElement>(selector)].filter(
    (each) => each.getClientRects().length && !each.closest('[inert]'),
  )

function centreOf(element: Element) {
  const { x, y, width, height } = element.getBoundingClientRect()
  return [x + width / 2, y + height / 2, width, height] as const
}

/** Handles an arrow key on a mark or a button. It takes the key even at the edge, where ← would start a look back. */
export function moveFocus(event: KeyboardEvent) {
  const direction = DIRECTIONS[event.key]
  const from = event.target as HTMLElement
  // A key that is held down must not confirm what it has just picked.
  if (event.key === 'Enter' && event.repeat) event.preventDefault()
  if (!direction || !from.matches('button') || from.closest('dialog')) return
  if (event.ctrlKey || event.metaKey || event.altKey) return
  event.preventDefault()
  const [x, y, width, height] = centreOf(from)
  const [right, down] = direction
  const candidates = inSight(`${MARKS}, ${CONTROLS}`).flatMap((element) => {
    const [toX, toY] = centreOf(element)
    const ahead = (toX - x) * right + (toY - y) * down
    const aside = Math.abs((toX - x) * down + (toY - y) * right)
    // A picked card is lifted a little, which does not put it in another row.
    const isAhead = ahead > (down ? height / 2 : width / 8)
    return isAhead ? { element, distance: ahead + ASIDE * aside } : []
  })
  candidates.sort((one, other) => one.distance - other.distance)[0]?.element.focus()
}

/** Focuses the lowest thing that can be touched, which is the player's own, or else the first control. */
export function focusFirst() {
  const rowOf = (element: Element) => Math.round(centreOf(element)[1] / 40)
  const [mark] = inSight(MARKS).sort((one, other) => rowOf(other) - rowOf(one))
  ;(mark ?? inSight(CONTROLS)[0])?.focus()
}

export const focusBar = () =>
  (
    inSight('[data-moves] [aria-pressed=true]')[0] ?? inSight(`${CONTROLS}:not(select, [aria-disabled=true])`)[0]
  )?.focus()

/**
 * When the focused mark or control goes, the focus returns to this move's last mark, or else waits on the bar itself. There
 * Enter does nothing, so a key that comes late makes no move, and ← looks back.
 */
export function useFocusKeeper(bar: Readonly<Ref<HTMLElement | null>>, changes: () => unknown) {
  let isOurs = false
  let lastKey: string | undefined
  watch(useTable().pending, () => (lastKey = undefined))

  function note({ type, target }: Event) {
    const element = target as HTMLElement
    isOurs = type === 'focusin' && element.closest?.('[data-mark], [data-moves]') != null
    lastKey = element.dataset?.mark ?? lastKey
  }
  for (const type of ['focusin', 'pointerdown']) {
    addEventListener(type, note)
    onScopeDispose(() => removeEventListener(type, note))
  }

  watch(
    changes,
    () => {
      const focused = document.activeElement
      if (!isOurs || (focused !== document.body && focused?.checkVisibility?.() !== false)) return
      const mark = inSight(MARKS).find(({ dataset }) => dataset.mark === lastKey)
      ;(mark ?? bar.value)?.focus({ preventScroll: true })
    },
    { flush: 'post' },
  )
}
