import type { Directive } from 'vue'
import { useTaps } from './taps'

function bringIntoSight(element: Element) {
  element.scrollIntoView({ block: 'nearest' })
  // The scrolling may have put another control under the finger.
  useTaps().shield()
}

/** For what a button unfolds. On a phone it may lie below the screen's edge, and the button would seem to do nothing. */
export const vInSight: Directive<Element> = { mounted: bringIntoSight }

/** The same for the `toggle` event of a `<details>`. */
export const keepInSight = ({ target }: Event) => bringIntoSight(target as Element)
