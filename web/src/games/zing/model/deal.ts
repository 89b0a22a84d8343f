import type { Snapshot, StackView } from '@/protocol'

export interface Play {
  seat: number
  card: string
  took: number
  zing: number
}

/** One side's half of a line on the score sheet. */
export interface DealScore {
  cards: number
  points: number
  majority: number
  zings: number
  total: number
}

interface Variables {
  dealer: number
  last_play: Play | null
  laid_open: string[][] | null
  sheet: DealScore[][]
  score: number[]
}

const OPENING_PILE = 4

export const varsOf = (snapshot: Snapshot) => snapshot.table.vars as unknown as Variables

export const stackOf = (snapshot: Snapshot, name: string): StackView =>
  snapshot.table.stacks[name] ?? { count: 0, cards: [] }

export const peekingIn = (stack: StackView) => stack.cards.filter(({ side }) => side === 'peek')

/** The seat at the bottom of the screen. */
export const nearSeat = (snapshot: Snapshot) => snapshot.you.seat ?? 0

/** The two sides, with the near seat's side first. */
export const sidesOf = (snapshot: Snapshot) => (nearSeat(snapshot) % 2 ? [1, 0] : [0, 1])

/** How many cards have been played in this deal. */
export const playsOf = (snapshot: Snapshot) =>
  ['pile', 'won.0', 'won.1'].reduce((sum, name) => sum + stackOf(snapshot, name).count, -OPENING_PILE)

/** Whether the near seat has yet to play its first card of this deal. */
export function awaitsFirstCard(snapshot: Snapshot): boolean {
  const seats = snapshot.seats.length
  return playsOf(snapshot) <= (nearSeat(snapshot) - varsOf(snapshot).dealer - 1 + seats) % seats
}
