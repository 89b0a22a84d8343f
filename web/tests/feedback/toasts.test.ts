import { expect, test } from 'vitest'
import { useToasts } from '@/feedback/toasts'
import { request } from '@/net/http'
import { fakeBrowser } from '../fixtures'

test('only a failure that may pass offers Retry', async () => {
  fakeBrowser((url) =>
    url.endsWith('/full') ? { code: 'TABLE_FULL', message: 'Full.' } : Promise.reject(new TypeError()),
  )
  const toasts = useToasts()
  await toasts.attempt(() => request('POST', '/full'))
  await toasts.attempt(() => request('POST', '/offline'))
  expect(toasts.toasts.map(({ message, retry }) => [message, Boolean(retry)])).toEqual([
    ['Full.', false],
    ['The server could not be reached.', true],
  ])
})
