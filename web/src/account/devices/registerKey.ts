import { browserKey } from '@/net/browserKey'
import { asUser, loadSigning, prove, send } from '@/net/http'
import type { Devices } from '@/protocol'

/** Makes sure that the browser has a key for the cookie's user, and that the server has its public half. */
export async function registerKey(user: string): Promise<void> {
  if (!browserKey.get()) {
    const made = (await loadSigning()).newKey(user)
    if (!browserKey.get()) browserKey.set(made)
  }
  const key = browserKey.get()
  if (key?.user !== user) return
  // This uses `send` and not `request`, because this tab may get a login of its own in the meantime.
  const { devices } = await send<Devices>('GET', '/devices', undefined, asUser(user))
  if (devices.some((device) => device.current && device.key === key.public)) return
  await send('POST', '/devices/key', await prove(key, 'add key'), asUser(user))
  // Two tabs can each make a key in the same instant, and only one stays stored.
  if (browserKey.get()?.secret !== key.secret && browserKey.get()) await registerKey(user)
}
