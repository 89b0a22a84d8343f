import { expect, test, vi } from 'vitest'
import { useSession } from '@/account/session'
import { useNotices } from '@/people/notices'
import { useOwnGames } from '@/people/ownGames'
import type { Summary } from '@/protocol'
import { socket } from '../fixtures'
import { ada, club, invitation, slow } from './club'

const ids = (games: Summary[]) => games.map(({ id }) => id)
const live = slow('live', '', { move_seconds: undefined, timers: [] })

test('every page is fetched, and the turn with the least time comes first', async () => {
  const theirs = slow('theirs', undefined, { active: [1] })
  const opening = { ...invitation('opening'), host: ada }
  await club(slow('late', '2030-01-09'), theirs, live, slow('soon', '2030-01-03'), invitation('asked'), opening)
  const own = useOwnGames()
  expect(ids(own.waitingForMe)).toEqual(['live', 'soon', 'late'])
  expect(ids(own.invitations)).toEqual(['asked'])
  expect(ids(own.others)).toEqual(['opening', 'theirs'])
})

test('a burst of messages costs one fetch, and silence costs none', async () => {
  const { server, tell } = await club()
  await tell('changed', 'a', 'b', 'c')
  await vi.advanceTimersByTimeAsync(600_000)
  expect(server.requests).toEqual(['GET /games', 'GET /games'])
})

test('turns of the live game on screen fetch nothing until the user leaves it', async () => {
  const { server, tell } = await club(live)
  useNotices().onScreen = 'live'
  await tell('your_turn', 'live', 'live')
  expect(server.requests).toEqual([])
  server.games = [{ ...live, active: [1] }]
  useNotices().onScreen = null
  await vi.advanceTimersByTimeAsync(0)
  expect(useOwnGames().waitingForMe).toEqual([])
})

test('an answer that is under way at a log-out is dropped, and the socket closes', async () => {
  await club(slow('a'))
  useOwnGames().load()
  useSession().user = null
  await vi.advanceTimersByTimeAsync(0)
  expect(useOwnGames().games).toEqual([])
  expect(socket().readyState).toBe(3)
})
