import { expect, test, vi } from 'vitest'
import { useToasts } from '@/feedback/toasts'
import { useAnswers } from '@/people/answers'
import { useOwnGames } from '@/people/ownGames'
import { club, invitation, slow } from './club'

vi.mock('vue-router', () => ({ useRouter: () => ({ push: vi.fn() }) }))

test('declining what another tab has accepted does not resign the game', async () => {
  const { server } = await club(invitation('a'))
  server.games = [slow('a')]
  await useAnswers().decline('a')
  expect(server.requests).toEqual(['GET /games/a'])
})

test('two taps decline once', async () => {
  const { server } = await club(invitation('a'))
  await Promise.all([useAnswers().decline('a'), useAnswers().decline('a')])
  expect(server.requests).toEqual(['GET /games/a', 'POST /games/a/leave'])
  expect(useOwnGames().invitations).toEqual([])
})

test('accepting an invitation that was withdrawn says so', async () => {
  const { server } = await club(invitation('a'))
  server.games = []
  await useAnswers().accept('a')
  expect(useToasts().toasts).toMatchObject([{ message: 'That invitation is no longer open.' }])
  expect(useOwnGames().invitations).toEqual([])
})
