import { defineStore } from 'pinia'
import { computed, ref, shallowRef } from 'vue'
import { PREFIX } from '@/net/prefix'

export const gamePath = (id: string) => `/game/${id}`

const PAGES = /^\/($|lobby\/?$|games\/?$|game\/[^/]+)/

/** Paths in the app leave the prefix out. */
const currentPath = () => location.pathname.slice(PREFIX.length)

export const useRoute = defineStore('route', () => {
  // The server answers a mistyped address with the app too.
  if (!PAGES.test(currentPath())) history.replaceState(null, '', `${PREFIX}/lobby${location.hash}`)
  const path = ref(currentPath())
  const gameId = computed(() => /^\/game\/([^/]+)/.exec(path.value)?.[1] ?? null)
  const atYourGames = computed(() => /^\/games\/?$/.test(path.value))
  /** Asked before the page is left, by a link or by the browser's Back and Forward. */
  const guard = shallowRef<(() => Promise<boolean>) | null>(null)

  function go(to: string) {
    if (to !== path.value) history.pushState(null, '', PREFIX + to)
    path.value = currentPath()
    scrollTo(0, 0)
  }

  async function follow(to: string) {
    if (!guard.value || (await guard.value())) go(to)
  }

  addEventListener('popstate', async () => {
    const to = currentPath()
    if (to === path.value) return
    // The browser has moved already and cannot be stopped, so staying means putting the address back.
    if (!guard.value || (await guard.value())) path.value = currentPath()
    else if (currentPath() === to) history.pushState(null, '', PREFIX + path.value)
  })
  return { gameId, atYourGames, guard, go, follow }
})
