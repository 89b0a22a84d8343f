import { expect, test } from 'vitest'
import { useSession } from '@/account/session'
import { browserKey } from '@/net/browserKey'
import { tabToken } from '@/net/tabToken'
import { fakeBrowser } from '../fixtures'

test('a tab whose own login was revoked falls back on the browser’s', async () => {
  const refusal = { code: 'UNAUTHENTICATED', message: 'Log in.' }
  fakeBrowser((_, { headers }) => ('Authorization' in headers! ? refusal : { user: { id: 'u', name: 'Ada' } }))
  tabToken.set('revoked')
  const session = useSession()
  await session.load()
  expect([session.user?.name, session.scope, tabToken.get()]).toEqual(['Ada', 'browser', null])
})

const ADA = { id: `u${'0'.repeat(16)}`, name: 'Ada' }
const KEY = { user: ADA.id, secret: '1'.repeat(64), public: '2'.repeat(64) }

test('a banned user keeps their key, and is admitted again when the ban is lifted', async () => {
  let answer: object = { code: 'FORBIDDEN', message: 'An admin has banned you.' }
  fakeBrowser((url) => (url.endsWith('/devices') ? { devices: [{ current: true, key: KEY.public }] } : answer))
  browserKey.set(KEY)
  const session = useSession()
  await session.load()
  expect([session.banned, session.admitted, browserKey.get()]).toEqual([true, false, KEY])
  answer = { user: ADA }
  await session.load()
  expect([session.banned, session.admitted]).toEqual([false, true])
})

test('a refusal of the page’s origin is no ban', async () => {
  fakeBrowser(() => ({ code: 'FORBIDDEN', message: 'Pages from that origin may not use this server.' }))
  const session = useSession()
  await expect(session.load()).rejects.toThrow('origin')
  expect(session.banned).toBe(false)
})
