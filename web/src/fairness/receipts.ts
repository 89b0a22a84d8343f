import { browserStorage } from '@/net/storage'
import type { Snapshot } from '@/protocol'

const PREFIX = 'facedown.receipt.'
const KEPT = 50

/** What this browser knew of a game before the seed came out, to hold against the game's record. */
export interface Receipt {
  savedAt: number
  commitment: string
  /** A digest of the decks, whose order every shuffle starts from. */
  decks: string
  entropy: string
  /** The user ids of the bots that sat down before the start. */
  bots: string[]
  /** Digests of the table as this seat saw it, in order, up to `version`. */
  sightings: string[]
  version: number
}

export const botsAt = ({ seats }: Snapshot) => seats.flatMap(({ bot, user }) => (bot && user ? [user.id] : []))

const keyOf = (gameId: string, userId: string) => `${PREFIX}${gameId}.${userId}`

function read(key: string): Receipt | null {
  try {
    return JSON.parse(browserStorage.get(key) ?? 'null')
  } catch {
    return null
  }
}

export const readReceipt = (gameId: string, userId: string) => read(keyOf(gameId, userId))

/** Where storage is blocked or full, the check will say that nothing was saved. */
export function saveReceipt(gameId: string, userId: string, receipt: Receipt) {
  const key = keyOf(gameId, userId)
  if (!read(key)) makeRoom()
  browserStorage.set(key, JSON.stringify(receipt))
}

function makeRoom() {
  const keys = browserStorage.keys() ?? []
  const saved = keys.filter((key) => key.startsWith(PREFIX)).map((key) => ({ key, at: read(key)?.savedAt ?? 0 }))
  for (const { key } of saved.sort((a, b) => b.at - a.at).slice(KEPT - 1)) browserStorage.remove(key)
}
