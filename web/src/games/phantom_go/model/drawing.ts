import type { Snapshot } from '@/protocol'
import { areasOf } from './count'
import { openDisputes } from './disputes'
import { type Board, emptyBoard, type Point } from './points'
import { lastCapture, lastStone, optionsOf, varsOf } from './variables'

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
