/**
 * Wraps a storage so that it never throws. Where site data is blocked, even reading `localStorage` would; so would
 * saving to a full one.
 */
function guarded(open: () => Storage) {
  function attempt<T>(use: (storage: Storage) => T): T | null {
    try {
      return use(open())
    } catch {
      return null
    }
  }

  return {
    get: (key: string) => attempt((storage) => storage.getItem(key)),
    /** Returns false if the value was not saved. */
    set: (key: string, value: string) => attempt((storage) => storage.setItem(key, value)) !== null,
    remove: (key: string) => void attempt((storage) => storage.removeItem(key)),
    /** Returns null if the storage is blocked. */
    keys: () => attempt((storage) => Array.from({ length: storage.length }, (_, index) => storage.key(index)!)),
  }
}

export const browserStorage = guarded(() => localStorage)
export const tabStorage = guarded(() => sessionStorage)

export const blocksSiteData = () => !navigator.cookieEnabled || browserStorage.keys() === null
