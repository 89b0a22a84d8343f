import { onScopeDispose, shallowRef } from 'vue'
import { browserStorage } from './storage'

/** A few strings by name, kept in the browser and shared by its tabs. Past `limit`, the oldest are forgotten. */
export function useRemembered(key: string, limit: number) {
  function read(): Map<string, string> {
    try {
      return new Map(JSON.parse(browserStorage.get(key) ?? '[]'))
    } catch {
      return new Map()
    }
  }

  const all = shallowRef(read())

  /** Without a value, forgets the name. */
  function set(name: string, value?: string) {
    const entries = [...all.value].filter(([other]) => other !== name)
    if (value !== undefined) entries.push([name, value])
    all.value = new Map(entries.slice(-limit))
    browserStorage.set(key, JSON.stringify([...all.value]))
  }

  const follow = (event: StorageEvent) => event.key === key && (all.value = read())
  addEventListener('storage', follow)
  onScopeDispose(() => removeEventListener('storage', follow))
  return { all, set }
}
