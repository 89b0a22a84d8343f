/**
 * Shows pushes as notifications. It has no `fetch` handler and keeps nothing of the app, so it can never serve a stale
 * one. It is compiled alone, and may import only types.
 */
import type { PushMessage } from '@/protocol'
import type { WorkerMessage } from '../workerMessages'

declare const self: ServiceWorkerGlobalScope

/** Firefox lets a worker open a window only for a second after the tap. */
const ANSWER_MS = 300
const REMEMBERED_IDS = 200

const addressOf = (path: string) => self.registration.scope + path.slice(1)
const pathOf = ({ type, game_id }: PushMessage) => (type === 'removed' ? '/lobby' : `/game/${game_id}`)

/** The app's windows, most recently used first. Each is asked for its path, since `url` may be the one it began with. */
async function appWindows() {
  const clients = await self.clients.matchAll({ type: 'window', includeUncontrolled: true })
  const asked = clients
    .filter(({ url }) => url.startsWith(self.registration.scope))
    .map(async (client) => {
      const { port1, port2 } = new MessageChannel()
      client.postMessage({ type: 'where' } satisfies WorkerMessage, [port2])
      const path = await new Promise<string | null>((resolve) => {
        port1.onmessage = ({ data }) => resolve(data)
        setTimeout(resolve, ANSWER_MS, null)
      })
      return { client, path }
    })
  return (await Promise.all(asked)).filter(({ path }) => path !== null)
}

/** Notes a message's id, and says whether it came before. The browser stops an idle worker, so memory would not do. */
async function isRepeat(id: string): Promise<boolean> {
  const seen = await caches.open(`push ids of ${self.registration.scope}`)
  const key = addressOf(`/${encodeURIComponent(id)}`)
  if (await seen.match(key)) return true
  await seen.put(key, new Response())
  for (const old of (await seen.keys()).slice(0, -REMEMBERED_IDS)) await seen.delete(old)
  return false
}

function show(message: PushMessage, quiet: boolean) {
  const options: NotificationOptions & { renotify: boolean } = {
    body: message.body,
    tag: message.game_id,
    data: message,
    icon: addressOf('/icon-192.png'),
    badge: addressOf('/badge-96.png'),
    renotify: !quiet,
    silent: quiet || null,
  }
  return self.registration.showNotification(message.title, options)
}

/** Every push shows something, even a repeat, because Safari ends a subscription whose pushes show nothing. */
async function receive(message: PushMessage) {
  const shown = () => self.registration.getNotifications({ tag: message.game_id })
  if (await isRepeat(message.id).catch(() => false)) {
    const [current] = await shown()
    await show(current?.data ?? message, true)
    if (!current) (await shown()).forEach((notification) => notification.close())
    return
  }
  const windows = await appWindows()
  const inSight = windows.some(({ client, path }) => client.focused && path === `/game/${message.game_id}`)
  await show(message, inSight)
}

async function open(path: string) {
  const windows = await appWindows()
  const chosen = windows.find((each) => each.path === path) ?? windows[0]
  if (!chosen) return self.clients.openWindow(addressOf(path))
  if (chosen.path !== path) chosen.client.postMessage({ type: 'open', path } satisfies WorkerMessage)
  return chosen.client.focus()
}

/** Pushes are taken one at a time, so that two copies which arrive together cannot both pass for the first. */
let received: Promise<void> = Promise.resolve()

self.addEventListener('install', () => self.skipWaiting())
self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()))
self.addEventListener('push', (event) => {
  const next = () => receive(event.data?.json())
  event.waitUntil((received = received.then(next, next)))
})
self.addEventListener('notificationclick', (event) => {
  event.notification.close()
  event.waitUntil(open(pathOf(event.notification.data)))
})
