import { expect, test, vi } from 'vitest'
import { useOwnAccount } from '@/account/ownAccount'
import { useSession } from '@/account/session'
import { useUserFeed } from '@/people/userFeed'
import { fakeBrowser, socket } from '../fixtures'

test('a change of the account shows when the socket tells of it, or comes back from a drop', async () => {
  let me = { user: { id: 'u0', name: 'Rude' }, muted: false }
  fakeBrowser((url) => (url.endsWith('/me') ? me : { games: [] }))
  const session = useSession()
  session.user = me.user
  useUserFeed()
  socket().accept()

  me = { ...me, user: { id: 'u0', name: 'Ada' } }
  socket().say({ type: 'account' })
  await vi.advanceTimersByTimeAsync(0)
  expect(session.user?.name).toBe('Ada')

  socket().hangUp()
  me = { ...me, muted: true }
  await vi.advanceTimersByTimeAsync(1000)
  socket().accept()
  socket().say({ type: 'overview', app: null })
  await vi.advanceTimersByTimeAsync(0)
  expect(useOwnAccount().me?.muted).toBe(true)
})
