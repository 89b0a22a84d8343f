import { defineStore } from 'pinia'
import { computed, reactive, ref, shallowRef } from 'vue'
import { query, request } from '@/net/http'
import type { GameList, LobbyMessage, Status, Summary } from '@/protocol'

const PAGE = 10

/** One page of the list of all games. */
export const useListing = defineStore('listing', () => {
  const filter = reactive<{ status: Status | ''; kind: string }>({ status: '', kind: '' })
  const page = shallowRef<GameList | null>(null)
  /** The cursors that led to this page. */
  const trail = ref<string[]>([])
  const address = computed(() => `/games${query({ ...filter, cursor: trail.value.at(-1), limit: PAGE })}`)
  let newest = 0

  async function load() {
    const mine = ++newest
    const answer = await request<GameList>('GET', address.value)
    if (mine === newest) page.value = answer
  }

  function setFilter(change: Partial<typeof filter>) {
    Object.assign(filter, change)
    trail.value = []
  }

  function older() {
    if (page.value?.next && page.value.next !== trail.value.at(-1)) trail.value.push(page.value.next)
  }

  const newer = () => trail.value.pop()
  const fits = ({ status, kind }: Summary) => ['', status].includes(filter.status) && ['', kind].includes(filter.kind)

  /** Changes a listed game in place. True if the page may now hold other games, which only the server can say. */
  function hear({ type, game }: LobbyMessage): boolean {
    const belongs = type !== 'game_removed' && fits(game)
    if (!page.value) return true
    const { games, next } = page.value
    if (!games.some(({ id }) => id === game.id)) {
      const opened = Date.parse(game.created_at)
      const tooOld = next !== null && games.every((other) => Date.parse(other.created_at) > opened)
      const tooNew = trail.value.length > 0 && games.every((other) => Date.parse(other.created_at) < opened)
      return belongs && !tooOld && !tooNew
    }
    page.value = { ...page.value, games: games.flatMap((old) => (old.id !== game.id ? old : belongs ? game : [])) }
    return !belongs
  }

  return { filter, page, trail, address, load, setFilter, older, newer, hear }
})
