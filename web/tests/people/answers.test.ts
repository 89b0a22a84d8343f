import { expect, test, vi } from 'vitest'
import { useQuestions } from '@/feedback/questions'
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

test('a tournament’s seat is given up only after a warning', async () => {
  const { server } = await club({ ...invitation('a'), tournament: 'night' })
  for (const choice of [null, 'Give up the round']) {
    expect(server.requests).toEqual([])
    const declining = useAnswers().decline('a')
    useQuestions().open!.answer(choice)
    await declining
  }
  expect(server.requests).toEqual(['GET /games/a', 'POST /games/a/leave'])
})
