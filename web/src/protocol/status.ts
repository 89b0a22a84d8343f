import type { Snapshot } from './generated'

/** A game that is paused has the status `waiting` too, but it has a phase. */
export const hasStarted = ({ status, phase }: Snapshot) => status !== 'waiting' || phase !== null
