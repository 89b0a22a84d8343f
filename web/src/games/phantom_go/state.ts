import type { Snapshot } from '@/protocol'
import { areasOf } from './count'
import { openDisputes } from './disputes'
import { type Board, emptyBoard, type Point } from './points'

export interface Said {
  seat: number
  what: 'played' | 'illegal' | 'passed'
  captured: Point[]
  atari: number[]
}

export interface Settlement {
  disputes: { stones: Point[]; called_dead_by: number; dead: boolean }[]
  dead: Point[]
  areas: Board
  /** A game of edition 1, whose lists were secret, has neither this nor `silent`. */
  ended_by?: 'agreement' | 'counter_offers' | 'time'
  silent?: number[]
}

/** A variable that this viewer may not see is absent. */
export interface Variables {
  true_board?: Board | null
  final_board?: Board | null
  said?: Said | null
  stones?: number[]
  prisoners?: number[]
  passes?: number
  turns?: number
  proposal?: Point[] | null
  marks?: Point[] | null
  counter_offers_left?: number[] | null
  settlement?: Settlement | null
  [board: `board.${number}`]: Board | null | undefined
  [list: `${'refused' | 'captured' | 'confirmed'}.${number}`]: Point[] | null | undefined
  [move: `last_move.${number}`]: Point | 'pass' | null | undefined
  [atari: `atari.${number}`]: number[] | undefined
  [count: `unaccounted.${number}`]: number | undefined
}

/** What `GoBoard` draws. */
export interface Drawing {
  board: Board
  /** Whose stones the markers stand for. */
  enemy?: number
  last?: Point | null
  refused?: Point[]
  captured?: Point[]
  dead?: Point[]
  disputed?: Point[]
  areas?: Board
}

export const varsOf = (snapshot: Snapshot) => snapshot.table.vars as Variables
export const optionsOf = (snapshot: Snapshot) => snapshot.options as { size: number; komi: number; observers: boolean }

export function lastStone(snapshot: Snapshot, seat: number): Point | null {
  const move = varsOf(snapshot)[`last_move.${seat}`]
  return Array.isArray(move) ? move : null
}

export function passEndsPlay(snapshot: Snapshot): boolean {
  const { passes, turns = 0 } = varsOf(snapshot)
  return passes === 1 || turns + 1 >= 3 * optionsOf(snapshot).size ** 2
}

/** What the last stone or pass captured. A refused try changes nothing, so it leaves this as it was. */
export function lastCapture({ said, ...vars }: Variables): Point[] {
  return (said?.what === 'illegal' ? vars[`captured.${1 - said.seat}`] : said?.captured) ?? []
}

export function seatDrawing(snapshot: Snapshot, seat: number): Drawing {
  const vars = varsOf(snapshot)
  return {
    board: vars[`board.${seat}`] ?? emptyBoard(optionsOf(snapshot).size),
    enemy: 1 - seat,
    last: lastStone(snapshot, seat),
    refused: vars[`refused.${seat}`] ?? [],
    captured: lastCapture(vars),
  }
}

export function refereeDrawing(snapshot: Snapshot): Drawing {
  const vars = varsOf(snapshot)
  const { true_board, final_board, settlement, proposal, marks, turns = 0 } = vars
  const board = true_board ?? final_board ?? emptyBoard(optionsOf(snapshot).size)
  if (settlement) {
    const { dead, areas, disputes } = settlement
    return { board, dead, areas, disputed: disputes.flatMap(({ stones }) => stones) }
  }
  const dead = marks ?? proposal
  if (dead) return { board, dead, areas: areasOf(board, dead), disputed: openDisputes(vars).flat() }
  if (final_board) return { board }
  const refused = vars[`refused.${turns % 2}`] ?? []
  return { board, last: lastStone(snapshot, (turns + 1) % 2), refused, captured: lastCapture(vars) }
}
