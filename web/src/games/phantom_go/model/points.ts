import { counted } from '@/words/sentence'

/** A point of the board, counted from the left and from the top. */
export type Point = [x: number, y: number]
/** Rows of `X` for black, `O` for white, `?` for a marker and `.` for nothing. */
export type Board = string[]

export const COLOURS = ['Black', 'White'] as const
export const STONES = 'XO'
export const MARKER = '?'
export const EMPTY = '.'
/** Go skips the letter I. */
export const COLUMNS = 'ABCDEFGHJKLMNOPQRST'

export const colour = (seat: number) => COLOURS[seat === 0 ? 0 : 1]
export const stonesOf = (count: number, seat: number) => counted(count, `${colour(seat).toLowerCase()} stone`)
export const emptyBoard = (size: number): Board => Array(size).fill(EMPTY.repeat(size))
export const contentAt = (board: Board, [x, y]: Point) => board[y]?.[x]
export const pointName = ([x, y]: Point, size: number) => `${COLUMNS[x]}${size - y}`
export const pointNames = (points: Point[], size: number) => points.map((point) => pointName(point, size)).join(', ')
export const includes = (points: Point[], [x, y]: Point) => points.some((other) => other[0] === x && other[1] === y)

export function pointsWith(board: Board, content: string): Point[] {
  return board.flatMap((row, y) => [...row].flatMap((each, x): Point[] => (each === content ? [[x, y]] : [])))
}

export function starPoints(size: number): Point[] {
  const edge = size < 12 ? 2 : 3
  const middle = (size - 1) / 2
  const lines = size < 8 ? [] : [edge, size - 1 - edge, ...(size % 2 && size >= 15 ? [middle] : [])]
  const stars = lines.flatMap((x) => lines.map((y): Point => [x, y]))
  return size % 2 && size < 15 ? [...stars, [middle, middle]] : stars
}
