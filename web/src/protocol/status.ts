import type { Seat, Snapshot } from './generated'

/** A game that is paused has the status `waiting` too, but it has a phase. */
export const hasStarted = ({ status, phase }: Snapshot) => status !== 'waiting' || phase !== null

/** Whether a seat's player has no more say: they resigned, or the rules knocked the seat out. */
export const hasNoSay = (seat: Seat | undefined) => Boolean(seat?.resigned || seat?.out)
