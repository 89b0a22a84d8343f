/** Where site data is blocked, merely naming a storage throws. It then holds nothing, as does one that is full. */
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
    /** False if it was not saved. */
    set: (key: string, value: string) => attempt((storage) => storage.setItem(key, value)) !== null,
    remove: (key: string) => void attempt((storage) => storage.removeItem(key)),
    /** Null if it is blocked. */
    keys: () => attempt((storage) => Array.from({ length: storage.length }, (_, index) => storage.key(index)!)),
  }
}

export const browserStorage = guarded(() => localStorage)
export const tabStorage = guarded(() => sessionStorage)

export const blocksSiteData = () => !navigator.cookieEnabled || browserStorage.keys() === null
