import { expect, test } from 'vitest'
import { useSession } from '@/account/session'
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
