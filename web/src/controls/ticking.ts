import { onScopeDispose, shallowRef, watchEffect } from 'vue'

/** A value that depends on the time, and is worked out again several times a second. */
export function useTicking<T>(read: () => T, everyMs: number) {
  const value = shallowRef(read())
  const refresh = () => (value.value = read())
  const interval = setInterval(refresh, everyMs)
  watchEffect(refresh)
  onScopeDispose(() => clearInterval(interval))
  return value
}
