import { defineStore } from 'pinia'
import { createPaging } from '@/lists/paging'
import type { LobbyMessage, Summary } from '@/protocol'

/** One page of the list of the games that are being played. */
export const useListing = defineStore('listing', () => {
  const paging = createPaging({ status: 'playing', kind: '' })
  const { filter, page, cursors } = paging
  const fits = ({ status, kind }: Summary) => ['', status].includes(filter.status) && ['', kind].includes(filter.kind)

  /**
   * Changes a listed game in place. Returns true if the page may now hold other games, which only the server can say.
   */
  function applyMessage({ type, game }: LobbyMessage): boolean {
    const belongs = type !== 'game_removed' && fits(game)
    if (!page.value) return true
    const { games, next } = page.value
    if (!games.some(({ id }) => id === game.id)) {
      const opened = Date.parse(game.created_at)
      const tooOld = next !== null && games.every((other) => Date.parse(other.created_at) > opened)
      const tooNew = cursors.value.length > 0 && games.every((other) => Date.parse(other.created_at) < opened)
      return belongs && !tooOld && !tooNew
    }
    page.value = { ...page.value, games: games.flatMap((old) => (old.id !== game.id ? old : belongs ? game : [])) }
    return !belongs
  }

  return { ...paging, applyMessage }
})
