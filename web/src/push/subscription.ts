/** The browser's push subscription, and the server's copy of it. */
import { Refusal, request } from '@/net/http'
import { PREFIX } from '@/net/prefix'
import type { PushKey } from '@/protocol'

const SCOPE = `${PREFIX}/`
const NO_SERVICE = 'This browser could not reach its push service. It may be offline, or have push turned off.'
/** A browser that cannot reach its push service may never answer. */
const PATIENCE_MS = 20_000

const bytesOf = (base64url: string) =>
  Uint8Array.from(atob(base64url.replaceAll('-', '+').replaceAll('_', '/')), (letter) => letter.charCodeAt(0))

function isFor({ options }: PushSubscription, key: Uint8Array): boolean {
  return new Uint8Array(options.applicationServerKey ?? new ArrayBuffer(0)).join() === key.join()
}

async function subscriptionFor(key: Uint8Array<ArrayBuffer>): Promise<PushSubscription> {
  await navigator.serviceWorker.register(`${SCOPE}service-worker.js`, { updateViaCache: 'none' })
  const { pushManager } = await navigator.serviceWorker.ready
  const held = await pushManager.getSubscription()
  if (held && isFor(held, key)) return held
  await held?.unsubscribe()
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key })
}

/** It is safe to repeat. That mends a subscription which the browser has dropped, or whose server has a new key. */
export async function subscribe(): Promise<void> {
  const { key } = await request<PushKey>('GET', '/push/key')
  const givenUp = new Promise<never>((_, reject) => setTimeout(reject, PATIENCE_MS))
  const subscription = await Promise.race([subscriptionFor(bytesOf(key)), givenUp]).catch(() => {
    throw new Refusal({ code: 'UNAVAILABLE', message: NO_SERVICE })
  })
  await request('POST', '/me/push', subscription.toJSON())
}

async function ownRegistration() {
  const found = await navigator.serviceWorker?.getRegistration(SCOPE)
  // Under a proxy's prefix, the worker that is found may be that of another site on the same host.
  return found?.scope === location.origin + SCOPE ? found : undefined
}

/** Ends the subscription in the browser alone. The push service then tells the server that it is dead. */
export async function unsubscribe(): Promise<void> {
  const held = await (await ownRegistration())?.pushManager.getSubscription()
  await held?.unsubscribe()
}

export async function closeNotifications(gameId: string): Promise<void> {
  const shown = await (await ownRegistration())?.getNotifications({ tag: gameId })
  shown?.forEach((notification) => notification.close())
}
