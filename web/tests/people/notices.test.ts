import { expect, test } from 'vitest'
import { useNotices } from '@/people/notices'
import { noticeWords } from '@/people/noticeWords'
import type { Result } from '@/protocol'
import { plain } from '@/words/sentence'
import { seatsOf } from '../fixtures'
import { ada, bo, club, invitation, slow } from './club'

const shown = () => useNotices().shown.map((notice) => noticeWords(notice, 'War', ada).map(plain).join(' | '))

test('an invitation is told once, and goes when it is withdrawn', async () => {
  const { server, tell } = await club()
  server.games = [invitation('a')]
  await tell('invited', 'a', 'a')
  expect(shown()).toEqual(['Bo invites you | War · Live'])
  server.games = []
  await tell('removed', 'a')
  expect(shown()).toEqual([])
})

test('a notice waits for a list that lags behind it', async () => {
  const { server, tell } = await club()
  await tell('invited', 'a')
  server.games = [invitation('a')]
  await tell('changed', 'a')
  expect(shown()).toHaveLength(1)
})

test('a turn that was taken in another tab is not told any longer', async () => {
  const { server, tell } = await club(slow('a'))
  await tell('your_turn', 'a')
  expect(shown()[0]).toMatch('Your turn in War | With Bo · Move by')
  server.games = [slow('a', undefined, { active: [1] })]
  await tell('changed', 'a')
  server.games = [slow('a')]
  await tell('changed', 'a')
  expect(shown()).toEqual([])
})

test('nothing is told of the game on screen, nor of a live one that another tab is playing', async () => {
  const { tell } = await club(slow('here'), slow('live', undefined, { move_seconds: undefined }))
  useNotices().onScreen = 'here'
  await tell('your_turn', 'here', 'live')
  await tell('deadline_near', 'here')
  useNotices().onScreen = null
  expect(shown()).toEqual([])
})

test('a start and its first turn are one notice, and a third notice waits for room', async () => {
  const { tell } = await club(slow('a'), slow('b'), slow('c'))
  await tell('started', 'a')
  await tell('your_turn', 'a', 'b', 'c')
  expect(shown()).toEqual([expect.stringMatching('War has started: your turn'), expect.stringMatching('Your turn')])
  useNotices().dismiss('a')
  expect(useNotices().shown.map(({ game }) => game.id)).toEqual(['b', 'c'])
})

test('the end names the winner, and a refusal names who declined', async () => {
  const [host, empty] = [seatsOf('Ada')[0]!, { seat: 1, user: null, bot: null, connected: false }]
  const table = { ...invitation('table'), host: ada, seats: [host, { ...empty, reserved: bo }] }
  const { server, tell } = await club(slow('a'), table)
  const result = { winners: [1], reason: 'timeout' } as Result
  server.games = [slow('a', undefined, { status: 'finished', result }), { ...table, seats: [host, empty] }]
  await tell('finished', 'a')
  server.games = [table]
  await tell('changed', 'table')
  server.games = [{ ...table, seats: [host, empty] }]
  await tell('declined', 'table')
  expect(shown()).toEqual(['War with Bo is over | Bo wins', 'Bo declined | War'])
})
