import { type Board, colour, contentAt, EMPTY, includes, type Point, pointsWith, STONES } from './points'

/** The connected points that hold the same as `start`, and what borders on them. */
function regionAt(board: Board, start: Point) {
  const points = [start]
  const seen = new Set([String(start)])
  const borders = new Set<string>()
  for (const [x, y] of points) {
    const neighbours: Point[] = [
      [x - 1, y],
      [x + 1, y],
      [x, y - 1],
      [x, y + 1],
    ]
    for (const next of neighbours) {
      const content = contentAt(board, next)
      if (content === undefined || seen.has(String(next))) continue
      seen.add(String(next))
      if (content === contentAt(board, start)) points.push(next)
      else borders.add(content)
    }
  }
  return { points, borders }
}

export const without = (stones: Point[], others: Point[]) => stones.filter((stone) => !includes(others, stone))
export const sameStones = (one: Point[], other: Point[]) => one.length === other.length && !without(one, other).length

/** The chains that these stones belong to, each once, from the left. */
export function chainsOf(board: Board, stones: Point[]): Point[][] {
  const chains: Point[][] = []
  for (const stone of stones.toSorted((a, b) => a[0] - b[0] || a[1] - b[1])) {
    if (!chains.some((chain) => includes(chain, stone))) chains.push(regionAt(board, stone).points)
  }
  return chains
}

/** The dead stones, with the chain at this point added or taken out. */
export function toggled(board: Board, dead: Point[], point: Point): Point[] {
  if (contentAt(board, point) === EMPTY) return dead
  const chain = regionAt(board, point).points
  return includes(dead, point) ? without(dead, chain) : [...dead, ...chain]
}

/** Who would score each point. Only a preview: the result comes from the server's own count. */
export function areasOf(board: Board, dead: Point[]): Board {
  const cells = board.map((row) => [...row])
  for (const [x, y] of dead) cells[y]![x] = EMPTY
  const living = cells.map((row) => row.join(''))
  const counted = new Set<string>()
  for (const start of pointsWith(living, EMPTY)) {
    if (counted.has(String(start))) continue
    const { points, borders } = regionAt(living, start)
    const [owner = EMPTY] = borders.size === 1 ? borders : []
    for (const [x, y] of points) {
      counted.add(String([x, y]))
      cells[y]![x] = owner
    }
  }
  return cells.map((row) => row.join(''))
}

export const areaOf = (areas: Board, seat: number) => pointsWith(areas, STONES.charAt(seat)).length

/** A komi such as 6.1 would otherwise show the rounding error of a sum. */
export const rounded = (score: number) => Number(score.toFixed(6))

export function lead([black = 0, white = 0]: number[], verb: string): string {
  const margin = rounded(Math.abs(black - white))
  return margin ? `${colour(black > white ? 0 : 1)} ${verb} by ${margin}` : 'The scores are level'
}
