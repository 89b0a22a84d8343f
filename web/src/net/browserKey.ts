import { browserStorage } from './storage'

const ITEM = 'facedown.key'

/** An Ed25519 pair in hex, and the id of the user whom it logs in. */
export interface Key {
  user: string
  secret: string
  public: string
}

let changed = () => {}

function get(): Key | null {
  try {
    const key = JSON.parse(browserStorage.get(ITEM) ?? 'null')
    return /^u[0-9a-f]{16} [0-9a-f]{64} [0-9a-f]{64}$/.test(`${key?.user} ${key?.secret} ${key?.public}`) ? key : null
  } catch {
    return null
  }
}

/** The key that all tabs share, apart from those with a login of their own. A damaged one counts as none. */
export const browserKey = {
  get,
  set: (key: Key) => browserStorage.set(ITEM, JSON.stringify(key)),
  clear: () => browserStorage.remove(ITEM),

  /** Removes a key that the server has refused, unless another tab has stored a newer key since. */
  discard(key: Key) {
    if (get()?.secret === key.secret) browserStorage.remove(ITEM)
    changed()
  },

  /** Calls the listener when this tab discards the key, and when another tab changes or removes it. */
  watch(listener: () => void) {
    changed = listener
    addEventListener('storage', ({ key }) => (key === ITEM || key === null) && listener())
  },
}
