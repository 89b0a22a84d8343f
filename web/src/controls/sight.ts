import type { Directive } from 'vue'

const bringIntoSight = (element: Element) => element.scrollIntoView({ block: 'nearest' })

/** For what a button unfolds. On a phone it may lie below the screen's edge, and the button would seem to do nothing. */
export const vInSight: Directive<Element> = { mounted: bringIntoSight }

/** The same for the `toggle` event of a `<details>`. */
export const keepInSight = ({ target }: Event) => bringIntoSight(target as Element)
