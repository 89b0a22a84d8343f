import { expect, test, vi } from 'vitest'
import { nextTick, shallowRef } from 'vue'
import { useSession } from '@/account/session'
import { useAutoSeating } from '@/pages/tournament/autoSeating'
import type { Tournament } from '@/protocol'
import { fakeBrowser } from '../../fixtures'
import { absent, night, seat, table, user } from '../../tournaments/night'

const accept = vi.fn()
vi.mock('@/people/answers', () => ({ useAnswers: () => ({ accept, declined: ['declined'] }) }))

const push = vi.fn()
vi.mock('vue-router', () => ({ useRouter: () => ({ push }) }))

const round = (gameId: string) => [{ ...table('waiting', absent('Ada'), absent('Bo')), game_id: gameId }]

/** Opens the page as Ada, and returns a function that stands for one poll. */
function openPage() {
  fakeBrowser(() => ({}))
  accept.mockClear()
  useSession().user = user('Ada')
  const shown = shallowRef<Tournament | null>(null)
  useAutoSeating(shown)
  return (tournament: Tournament) => ((shown.value = tournament), nextTick())
}

test('a player is taken to each table once, also after coming back to the page', async () => {
  await openPage()(night([round('a')]))
  expect(accept.mock.calls).toEqual([['a']])
  const poll = openPage()
  await poll(night([round('a')]))
  await poll(night([[], round('b')]))
  expect(accept.mock.calls).toEqual([['b']])
})

test('a player who waits on this page is taken to their game as it starts, but not again after leaving it', async () => {
  const playing = () => night([[table('playing', seat('Ada'), seat('Bo'))]])
  const poll = openPage()
  await poll(night([[table('waiting', seat('Ada'), absent('Bo'))]]))
  await poll(playing())
  await poll(playing())
  await openPage()(playing())
  expect(push.mock.calls).toEqual([['/game/game-ada']])
})

test('nobody is taken to a table that they have declined', async () => {
  await openPage()(night([round('declined')]))
  expect(accept).not.toHaveBeenCalled()
})

test('a hidden tab seats nobody', async () => {
  const poll = openPage()
  vi.stubGlobal('document', { hidden: true })
  await poll(night([round('c')]))
  expect(accept).not.toHaveBeenCalled()
})

test('a slow tournament seats only those who see the round open', async () => {
  const poll = openPage()
  await poll(night([round('d')], { move_seconds: 3600 }))
  await poll(night([[], round('e')], { move_seconds: 3600 }))
  expect(accept.mock.calls).toEqual([['e']])
})
