import { computed, reactive, ref, shallowRef } from 'vue'
import { query, Refusal, request } from '@/net/http'
import type { GameList, Status } from '@/protocol'

const PAGE = 10

interface Filter {
  status: Status | ''
  kind: string
  mine?: true
  user?: string
}

/** One page of a list of games. Whoever shows it calls `load` when `address` changes. */
export function createPaging(initial: Filter) {
  const filter = reactive(initial)
  const page = shallowRef<GameList | null>(null)
  /** The cursors that led to this page. */
  const cursors = ref<string[]>([])
  const address = computed(() => `/games${query({ ...filter, cursor: cursors.value.at(-1), limit: PAGE })}`)
  let newest = 0

  async function load() {
    const mine = ++newest
    const answer = await request<GameList>('GET', address.value)
    if (mine === newest) page.value = answer
    // The games that came are shown, and this refusal makes `useLoading` ask again for the rest.
    if (answer.partial) throw new Refusal({ code: 'UNAVAILABLE', message: 'The archive did not answer.' })
  }

  function setFilter(change: Partial<Filter>) {
    Object.assign(filter, change)
    cursors.value = []
  }

  function older() {
    if (page.value?.next && page.value.next !== cursors.value.at(-1)) cursors.value.push(page.value.next)
  }

  return { filter, page, cursors, address, load, setFilter, older, newer: () => cursors.value.pop() }
}
