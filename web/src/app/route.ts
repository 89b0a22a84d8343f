import { defineStore } from 'pinia'
import { computed, ref, shallowRef } from 'vue'

export const gamePath = (id: string) => `/game/${id}`

export const useRoute = defineStore('route', () => {
  const path = ref(location.pathname)
  const gameId = computed(() => /^\/game\/([^/]+)/.exec(path.value)?.[1] ?? null)
  const atYourGames = computed(() => /^\/games\/?$/.test(path.value))
  /** Asked before the page is left, by a link or by the browser's Back and Forward. */
  const guard = shallowRef<(() => Promise<boolean>) | null>(null)

  function go(to: string) {
    if (to !== path.value) history.pushState(null, '', to)
    path.value = location.pathname
    scrollTo(0, 0)
  }

  async function follow(to: string) {
    if (!guard.value || (await guard.value())) go(to)
  }

  addEventListener('popstate', async () => {
    const to = location.pathname
    if (to === path.value) return
    // The browser has moved already and cannot be stopped, so staying means putting the address back.
    if (!guard.value || (await guard.value())) path.value = location.pathname
    else if (location.pathname === to) history.pushState(null, '', path.value)
  })
  return { gameId, atYourGames, guard, go, follow }
})
