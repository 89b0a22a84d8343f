import { defineStore } from 'pinia'
import { ref, shallowRef, watch } from 'vue'
import { useSession } from '@/account/session'
import { useGathered } from '@/net/gathered'
import { request } from '@/net/http'
import type { People, Person } from '@/protocol'
import { inSameOrder } from './sameOrder'

const GATHER_MS = 1000

/** Who else is online. Whoever shows it calls `load` when `changes` changes, so that other pages fetch nothing. */
export const useOnline = defineStore('online', () => {
  const session = useSession()
  const people = shallowRef<Person[] | null>(null)
  /** Whether more are online than fit the first page. */
  const hasMore = ref(false)
  const changes = ref(0)
  let newest = 0

  async function load() {
    const [number, user] = [++newest, session.user]
    const answer = user && (await request<People>('GET', '/users?online=true'))
    if (number !== newest) return
    const others = answer?.users.filter(({ id }) => id !== user?.id)
    people.value = others ? inSameOrder(people.value ?? [], others) : null
    hasMore.value = Boolean(answer?.next)
  }

  watch(
    () => session.user?.id,
    () => (people.value = null),
  )
  return { people, hasMore, changes, load, noteChange: useGathered(() => changes.value++, GATHER_MS) }
})
