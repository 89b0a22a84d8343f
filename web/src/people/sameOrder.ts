/** The fresh list in the order of the shown one, with newcomers at the end, so that little moves under a finger. */
export function inSameOrder<T extends { id: string }>(shown: T[], fresh: T[]): T[] {
  const places = new Map(shown.map(({ id }, place) => [id, place]))
  const placeOf = ({ id }: T) => places.get(id) ?? shown.length
  return fresh.toSorted((one, other) => placeOf(one) - placeOf(other))
}
