import type { Snapshot } from '@/protocol'

export interface LastBattle {
  up: [string, string]
  down: number
  winner: number
}

export const lastBattle = (snapshot: Snapshot) => (snapshot.table.vars.last_battle ?? null) as LastBattle | null

/** Each face-down card came with a face-up one, on top of the pair that first tied. */
export const cardsTaken = (battle: LastBattle) => 2 + 4 * battle.down
