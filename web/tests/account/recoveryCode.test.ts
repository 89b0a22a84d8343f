import { expect, test, vi } from 'vitest'
import { makeRecoveryCode } from '@/account/recovery/recoveryCode'
import { fakeBrowser } from '../fixtures'

test('two requests at once get the one code that works, and a later one gets a new code', async () => {
  let made = 0
  fakeBrowser()
  // The usual fake takes any answer with a `code` for a refusal.
  vi.stubGlobal('fetch', async () => Response.json({ code: `code ${++made}` }))
  expect(await Promise.all([makeRecoveryCode(), makeRecoveryCode()])).toEqual(['code 1', 'code 1'])
  expect(await makeRecoveryCode()).toBe('code 2')
})
