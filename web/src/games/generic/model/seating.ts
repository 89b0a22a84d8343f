/** Who sits where round the felt. */

/** A `wide` table is a laptop's, a `narrow` one an upright phone's, and a `low` one a phone's on its side. */
export type TableForm = 'wide' | 'narrow' | 'low'
export type Side = 'own' | 'left' | 'top' | 'right'

/** By the number of other seats: how many sit at each of the left and the right side. */
const AT_EACH_SIDE: Record<TableForm, number[]> = {
  wide: [0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3],
  narrow: [0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 4],
  low: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
}

export function formOf(width: number, height: number): TableForm {
  if (width < 560) return 'narrow'
  return height < 340 ? 'low' : 'wide'
}

/** Each side's seats, clockwise from the viewer's. Someone who has no seat looks over the first player's shoulder. */
export function sidesOf(seats: number, viewer: number | null, form: TableForm): Record<Side, number[]> {
  const [own = 0, ...others] = Array.from({ length: seats }, (_, step) => ((viewer ?? 0) + step) % seats)
  const each = AT_EACH_SIDE[form][others.length] ?? Math.floor(others.length / 3)
  const right = others.length - each
  return { own: [own], left: others.slice(0, each), top: others.slice(each, right), right: others.slice(right) }
}
