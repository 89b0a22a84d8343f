import { useSession } from '@/account/session'
import { request } from '@/net/http'
import { randomHex } from '@/net/random'
import type { Join, Kinds, Rules, Snapshot } from '@/protocol'
import { hasStarted } from '@/protocol/status'
import { decksDigest } from './digests'
import { botsAt, readReceipt, type Receipt, saveReceipt } from './receipts'

async function newReceipt(table: Snapshot, userId: string): Promise<Receipt> {
  // The decks come from `/kinds` and not from the game's own rules, because those come from the archive, and play goes
  // on while the archive is down. Only a kind that is no longer on offer needs the archive.
  const { kinds } = await request<Kinds>('GET', '/kinds')
  const offered = kinds.find(({ kind }) => kind === table.kind)
  const decks = decksDigest((offered ?? (await request<Rules>('GET', `/games/${table.id}/rules`))).decks)
  // Another tab may have been quicker.
  const receipt = readReceipt(table.id, userId) ?? {
    savedAt: Date.now(),
    commitment: table.commitment,
    decks,
    entropy: randomHex(),
    bots: botsAt(table),
    sightings: [],
    version: 0,
  }
  saveReceipt(table.id, userId, receipt)
  return receipt
}

/**
 * Joins a table with fresh entropy, which is first saved with the commitment. It is safe to retry. Call it inside
 * `session.withLogin`.
 */
export async function takeSeat(table: Snapshot, seat?: number): Promise<Snapshot> {
  const { user } = useSession()
  // The key is fixed at the start, so whoever fills a seat later has no part in it.
  const receipt =
    user && !hasStarted(table) ? (readReceipt(table.id, user.id) ?? (await newReceipt(table, user.id))) : null
  const join: Join = { id: randomHex(), seat, entropy: receipt?.entropy }
  return request<Snapshot>('POST', `/games/${table.id}/join`, join)
}
