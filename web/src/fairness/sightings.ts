import type { Snapshot, Update } from '@/protocol'
import { conclude, reduce } from '@/protocol/reducer'
import { hasStarted } from '@/protocol/status'
import { tableDigest } from './digests'
import { botsAt, readReceipt, saveReceipt } from './receipts'

/**
 * With this many sightings in each of the receipts that are kept, they take about 1.4 MB of the 5 that browsers allow.
 */
const MOST_SIGHTINGS = 1000

/**
 * Returns a follower for the connection, which adds a digest of each table that the seat is shown to the seat's
 * receipt.
 */
export function createSightingRecorder(start: Snapshot): (message: Snapshot | Update) => void {
  let view = start

  function record(message: Snapshot | Update) {
    const moments = message.type === 'snapshot' ? [message] : unfold(view, message)
    view = message.type === 'snapshot' ? message : conclude(moments.at(-1) ?? view, message)
    note(view, moments)
  }

  record(start)
  return record
}

/** The view after each event: in War, a card is shown and put away again within one update. */
function unfold(view: Snapshot, update: Update): Snapshot[] {
  return update.events.map((event) => (view = reduce(view, event)))
}

function note({ id, you, seats, version }: Snapshot, moments: Snapshot[]) {
  const user = you.seat === null ? null : seats[you.seat]?.user
  const receipt = user && readReceipt(id, user.id)
  if (!user || !receipt || receipt.sightings.length >= MOST_SIGHTINGS) return
  // Another tab has recorded this version already. Before the start, versions begin again when a seat's number changes.
  if (receipt.sightings.length && version <= receipt.version) return
  const { sightings, bots } = receipt
  const before = sightings.length + bots.length
  for (const moment of moments) {
    if (!hasStarted(moment)) {
      bots.push(...botsAt(moment).filter((bot) => !bots.includes(bot)))
    } else if (moment.status !== 'finished') {
      const digest = tableDigest(moment.table.stacks)
      if (digest !== sightings.at(-1)) sightings.push(digest)
    }
  }
  if (sightings.length + bots.length > before) saveReceipt(id, user.id, { ...receipt, version })
}
