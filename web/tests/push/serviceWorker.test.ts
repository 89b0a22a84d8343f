import { expect, test, vi } from 'vitest'

const SCOPE = 'https://club.test/tables/'

function appWindow(path: string | null, url = `${SCOPE}lobby`) {
  const opened: string[] = []
  function postMessage(message: { type: string; path: string }, ports: MessagePort[]) {
    if (message.type === 'open') opened.push(message.path)
    else if (path) ports[0]!.postMessage(path)
  }
  return { url, opened, postMessage, focus: vi.fn() }
}

/** Taps a notification of the game `g`, and returns the addresses of the windows that are opened for it. */
async function tap(type: string, windows: object[]) {
  // With these, no window is ever too slow to answer.
  if (windows.length) vi.useFakeTimers({ toFake: ['setTimeout'] })
  const listeners = new Map<string, (event: object) => void>()
  const opened: string[] = []
  vi.stubGlobal('self', {
    registration: { scope: SCOPE },
    clients: { matchAll: async () => windows, openWindow: (address: string) => opened.push(address) },
    addEventListener: listeners.set.bind(listeners),
  })
  vi.resetModules()
  await import('@/push/worker/serviceWorker')
  const notification = { data: { type, game_id: 'g' }, close() {} }
  await new Promise((waitUntil) => listeners.get('notificationclick')!({ notification, waitUntil }))
  vi.useRealTimers()
  return opened
}

test('with no window of the app, a tap opens the game, or the lobby for someone who was removed', async () => {
  expect(await tap('your_turn', [])).toEqual([`${SCOPE}game/g`])
  expect(await tap('removed', [appWindow('/', 'https://club.test/forum')])).toEqual([`${SCOPE}lobby`])
})

test('a tap prefers the window that shows the game', async () => {
  const [lobby, game] = [appWindow('/lobby'), appWindow('/game/g')]
  expect(await tap('your_turn', [lobby, game])).toEqual([])
  expect([lobby.focus.mock.calls.length, game.focus.mock.calls.length, game.opened]).toEqual([0, 1, []])
})

test('a tap leads another window of the app to the game', async () => {
  const lobby = appWindow('/lobby')
  await tap('invited', [lobby])
  expect([lobby.focus.mock.calls.length, lobby.opened]).toEqual([1, ['/game/g']])
})
