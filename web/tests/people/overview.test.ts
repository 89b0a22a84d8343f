import { expect, test, vi } from 'vitest'
import { useOwnAccount } from '@/account/ownAccount'
import { useOwnGames } from '@/people/ownGames'
import { hasOwnSocket, reportedBuild } from '@/push/upgrades'
import { socket } from '../fixtures'
import { ada, club, slow } from './club'

const ids = () => useOwnGames().games.map(({ id }) => id)

async function comeBack() {
  socket().hangUp()
  await vi.advanceTimersByTimeAsync(1000)
  socket().accept()
}

test('a socket that comes back brings the account, the games and the build, so nothing is fetched', async () => {
  const { server } = await club(slow('a'))
  expect(socket().url).not.toContain('catch_up')
  await comeBack()
  expect(socket().url).toContain('catch_up=true')
  socket().say({ type: 'overview', app: 'assets/index-2.js', me: { user: ada, muted: true }, games: [slow('b')] })
  await vi.advanceTimersByTimeAsync(20_000)
  expect([ids(), useOwnAccount().me?.muted, server.requests]).toEqual([['b'], true, []])
  expect([hasOwnSocket.value, reportedBuild.value]).toEqual([true, { script: 'assets/index-2.js' }])
})

test('games that the overview leaves out are fetched', async () => {
  const { server } = await club(slow('a'))
  server.games = [slow('b')]
  await comeBack()
  socket().say({ type: 'overview', app: null, me: { user: ada } })
  await vi.advanceTimersByTimeAsync(0)
  expect([ids(), server.requests]).toEqual([['b'], ['GET /games', 'GET /games']])
})

test('an overview that a notice has overtaken does not replace the newer list', async () => {
  const { server, tell } = await club(slow('a'))
  await comeBack()
  server.games = [slow('b')]
  await tell('changed', 'b')
  socket().say({ type: 'overview', app: null, me: { user: ada }, games: [slow('a')] })
  await vi.advanceTimersByTimeAsync(0)
  expect(ids()).toEqual(['b'])
})

test('a socket that drops again before its overview sets off no request', async () => {
  const { server } = await club(slow('a'))
  await comeBack()
  socket().hangUp()
  await vi.advanceTimersByTimeAsync(20_000)
  expect(server.requests).toEqual([])
})
