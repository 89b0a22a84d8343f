import { computed, ref, shallowRef } from 'vue'
import { query, request } from '@/net/http'
import type { GameList, Tally } from '@/protocol'

const PAGE = 10

/** One page of the user's finished games, and the tally of them all. */
export function useFinishedGames() {
  const kind = ref('')
  /** The cursors that led to this page. */
  const trail = ref<string[]>([])
  const page = shallowRef<GameList | null>(null)
  const tally = shallowRef<Tally | null>(null)
  const address = computed(
    () =>
      `/games${query({ mine: true, status: 'finished', kind: kind.value, cursor: trail.value.at(-1), limit: PAGE })}`,
  )
  let newest = 0

  async function loadPage() {
    const mine = ++newest
    const answer = await request<GameList>('GET', address.value)
    if (mine === newest) page.value = answer
  }

  async function loadTally() {
    tally.value = await request<Tally>('GET', '/tally')
  }

  function choose(other: string) {
    kind.value = other
    trail.value = []
  }

  function older() {
    if (page.value?.next && page.value.next !== trail.value.at(-1)) trail.value.push(page.value.next)
  }

  return { kind, trail, page, tally, address, loadPage, loadTally, choose, older, newer: () => trail.value.pop() }
}
