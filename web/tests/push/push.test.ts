import { createPinia, setActivePinia } from 'pinia'
import { beforeEach, expect, test, vi } from 'vitest'
import { pushObstacle } from '@/push/obstacles'
import { usePush } from '@/push/push'
import { fakeBrowser } from '../fixtures'

let server: { key: string; refuses: boolean; posted: string[] }
let held: { endpoint: string } | null
let made: number

function subscribe({ applicationServerKey }: { applicationServerKey: Uint8Array }) {
  const endpoint = `endpoint ${++made}`
  const options = { applicationServerKey: applicationServerKey.buffer }
  return (held = Object.assign({ endpoint, options, toJSON: () => ({ endpoint }), unsubscribe: () => (held = null) }))
}

beforeEach(() => {
  server = { key: 'AQ-_', refuses: false, posted: [] }
  held = null
  made = 0
  fakeBrowser((url, { body }) => {
    if (url.endsWith('/push/key')) return { key: server.key }
    if (server.refuses) return { code: 'FORBIDDEN', message: 'Not that service.' }
    if (body) server.posted.push(JSON.parse(body as string).endpoint)
    return {}
  })
  const registration = { scope: 'http://table.test/', pushManager: { getSubscription: () => held, subscribe } }
  const serviceWorker = { register() {}, ready: registration, getRegistration: () => registration }
  vi.stubGlobal('navigator', { userAgent: '', serviceWorker })
  vi.stubGlobal('window', { PushManager: {}, Notification: {} })
  vi.stubGlobal('Notification', { permission: 'granted', requestPermission() {} })
  vi.stubGlobal('isSecureContext', true)
})

async function startApp(userId = 'ada', tabOnly = false) {
  setActivePinia(createPinia())
  const push = usePush()
  push.login = { userId, tabOnly }
  await vi.advanceTimersByTimeAsync(0)
  return push
}

test('each start sends the subscription again, and renews one that is gone or has an old key', async () => {
  await (await startApp()).turnOn()
  await startApp()
  held = null
  await startApp()
  server.key = 'BBBB'
  expect((await startApp()).on).toBe(true)
  expect(server.posted).toEqual(['endpoint 1', 'endpoint 1', 'endpoint 2', 'endpoint 3'])
})

test('the next user of the browser is not subscribed unasked, and a tab’s own login changes nothing', async () => {
  await (await startApp()).turnOn()
  expect([(await startApp('bo', true)).on, held?.endpoint]).toEqual([false, 'endpoint 1'])
  expect([(await startApp('bo')).on, held]).toEqual([false, null])
  expect(server.posted).toHaveLength(1)
})

test('a service that the server refuses leaves push off, with the reason', async () => {
  server.refuses = true
  const push = await startApp()
  await push.turnOn()
  expect([push.on, push.problem, held]).toEqual([false, 'Not that service.', null])
})

test('each obstacle has words of its own', () => {
  expect(pushObstacle()).toBeNull()
  vi.stubGlobal('Notification', { permission: 'denied' })
  expect(pushObstacle()).toContain('blocked')
  vi.stubGlobal('window', {})
  expect(pushObstacle()).toContain('This browser cannot')
  vi.stubGlobal('navigator', { userAgent: 'iPhone' })
  vi.stubGlobal('matchMedia', () => ({ matches: false }))
  expect(pushObstacle()).toContain('Add to Home Screen')
  vi.stubGlobal('isSecureContext', false)
  expect(pushObstacle()).toContain('plain HTTP')
})
