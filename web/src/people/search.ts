import { ref, shallowRef, watch } from 'vue'
import { useLoading } from '@/feedback/loading'
import { useGathered } from '@/net/gathered'
import { query, request } from '@/net/http'
import { fetchPages, withoutRepeats } from '@/net/pages'
import type { People, Person } from '@/protocol'
import { useOnline } from './online'
import { inSameOrder } from './sameOrder'

const TYPING_MS = 200

/** The people whose names hold what is `typed`. With nothing typed that is everybody, and those online come first. */
export function usePeopleSearch(initial = '') {
  const online = useOnline()
  const typed = ref(initial)
  const people = shallowRef<Person[] | null>(null)
  const hasMore = ref(false)
  let shownFor: string | null = null
  let pages = 1
  let newest = 0

  const { load, trouble } = useLoading(async () => {
    const [number, q] = [++newest, typed.value.trim()]
    if (q !== shownFor) pages = 1
    const found = await fetchPages(async (cursor) => {
      const { users, next } = await request<People>('GET', `/users${query({ q, cursor })}`)
      return { items: users, next }
    }, pages)
    if (number !== newest) return
    people.value = inSameOrder(q === shownFor ? (people.value ?? []) : [], withoutRepeats(found.items))
    hasMore.value = found.hasMore
    shownFor = q
  })

  function more() {
    pages++
    return load()
  }

  watch(typed, useGathered(load, TYPING_MS))
  watch(
    () => online.changes,
    () => load(),
    { immediate: true },
  )
  return { typed, people, hasMore, trouble, more }
}
