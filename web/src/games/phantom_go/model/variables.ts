import type { Snapshot } from '@/protocol'
import type { Board, Point } from './points'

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
