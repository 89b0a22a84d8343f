/** Where the squares of a board are drawn for one viewer. */
import type { BoardRule } from '@/protocol'

export interface Square {
  at: number
  /** As in chess: `a1` is `[0, 0]`. */
  name: string
  blocked: boolean
}

export interface BoardView {
  width: number
  height: number
  /** The squares as they are drawn, from the top left. */
  rows: Square[][]
}

const turnedClockwise = <T>(rows: T[][]) => rows[0]!.map((_, column) => rows.map((row) => row[column]!).reverse())

const fileName = (x: number): string => (x >= 26 ? fileName(Math.floor(x / 26) - 1) : '') + (10 + (x % 26)).toString(36)

/** Someone who has no seat looks over the first player's shoulder. */
export function boardFor(rule: BoardRule, seat: number | null): BoardView {
  const { width, height, blocked, rotation } = rule
  const square = (x: number, y: number): Square => ({
    at: y * width + x,
    name: `${fileName(x)}${y + 1}`,
    blocked: blocked.some((each) => each[0] === x && each[1] === y),
  })
  let rows = Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => square(x, y))).reverse()
  for (let degrees = rotation[seat ?? 0] ?? 0; degrees > 0; degrees -= 90) rows = turnedClockwise(rows)
  return { width, height, rows }
}

/** The position in the stack of the square `[x, y]`, if the value is a square of this board. */
export function placeOf(value: unknown, { width, height }: BoardView): number | undefined {
  if (!Array.isArray(value) || value.length !== 2 || !value.every(Number.isInteger)) return undefined
  const [x, y] = value as [number, number]
  return x >= 0 && x < width && y >= 0 && y < height ? y * width + x : undefined
}
