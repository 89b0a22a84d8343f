/** A server of another version may never send it. */
const PATIENCE_MS = 8000

/** Something that a socket is about to send. If `value` turns out undefined, it has to be fetched after all. */
export interface Expected<T> {
  value: Promise<T | undefined>
  give(value: T | undefined): void
  /** For a socket that has dropped: `value` never comes, and its next opening brings a newer one. */
  abandon(): void
}

export function expected<T>(): Expected<T> {
  let give!: Expected<T>['give']
  const value = new Promise<T | undefined>((resolve) => (give = resolve))
  const timer = setTimeout(give, PATIENCE_MS)
  const abandon = () => clearTimeout(timer)
  void value.then(abandon)
  return { value, give, abandon }
}
