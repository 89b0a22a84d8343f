import { defineStore } from 'pinia'
import { computed, ref, shallowRef } from 'vue'

export const gamePath = (id: string) => `/game/${id}`

export const useRoute = defineStore('route', () => {
  const path = ref(location.pathname)
  const gameId = computed(() => /^\/game\/([^/]+)/.exec(path.value)?.[1] ?? null)
  /** Asked before a link is followed. */
  const guard = shallowRef<(() => Promise<boolean>) | null>(null)

  function go(to: string) {
    if (to !== path.value) history.pushState(null, '', to)
    path.value = to
    scrollTo(0, 0)
  }

  async function follow(to: string) {
    if (!guard.value || (await guard.value())) go(to)
  }

  addEventListener('popstate', () => (path.value = location.pathname))
  return { gameId, guard, go, follow }
})
