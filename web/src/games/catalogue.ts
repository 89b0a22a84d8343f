import { type Component, defineAsyncComponent, h } from 'vue'
import { useKinds } from '@/kinds/kinds'
import { API, request } from '@/net/http'
import type { Rules } from '@/protocol'
import type { Screen } from './screen'
import type { Terms } from './terms'

const screens = import.meta.glob<Screen>('./*/screen.ts', { import: 'default' })
const pictures = import.meta.glob<Component>('./*/TilePicture.vue', { import: 'default' })
const terms = import.meta.glob<Terms>('./*/terms.ts', { import: 'default', eager: true })
const DeckPicture = defineAsyncComponent(() => import('./generic/DeckPicture.vue'))

export const hasOwnScreen = (kind: string) => `./${kind}/screen.ts` in screens

export const termsOf = (kind: string): Terms => terms[`./${kind}/terms.ts`] ?? {}

/** A game's own screen, or else the generic table, for which the rules are fetched. */
export async function screenOf(kind: string, fetchRules: () => Promise<Rules>): Promise<Screen> {
  const load = screens[`./${kind}/screen.ts`]
  if (load) return load()
  const [{ screenFromRules }, rules] = await Promise.all([import('./generic/fromRules'), fetchRules()])
  return screenFromRules(rules)
}

export const loadScreen = (kind: string, gameId: string) =>
  screenOf(kind, () => request<Rules>('GET', `/games/${gameId}/rules`))

/** A picture of about 16 by 10 rem, for the felt: the screen's own, the one that the game ships, or a default. */
export function pictureOf(kind: string): Component {
  const load = pictures[`./${kind}/TilePicture.vue`]
  if (load) return defineAsyncComponent(load)
  return () => {
    const path = useKinds().find(kind)?.picture
    return path ? h('img', { src: API + path, alt: '', class: 'h-40 w-64 max-w-none' }) : h(DeckPicture, { kind })
  }
}
