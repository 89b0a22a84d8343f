import { browserStorage } from '@/net/storage'
import type { Snapshot, Update } from '@/protocol'

const KEY = 'facedown.looked'
const KEPT = 200

function readAll(): Map<string, number> {
  try {
    return new Map(JSON.parse(browserStorage.get(KEY) ?? '[]'))
  } catch {
    return new Map()
  }
}

/** Each stream counts its own versions. */
const nameOf = ({ id, stream }: Snapshot) => `${id} ${stream}`

/** The newest version of a game that this browser has had in sight. */
export const lastShown = (game: Snapshot) => readAll().get(nameOf(game)) ?? 0

export function noteShown(game: Snapshot, version: number) {
  const all = readAll()
  if (version <= (all.get(nameOf(game)) ?? 0)) return
  all.delete(nameOf(game))
  browserStorage.set(KEY, JSON.stringify([...all, [nameOf(game), version]].slice(-KEPT)))
}

/** Whether the seat's person did this themselves, and so was looking at the table on some device. */
export const isOwnDoing = ({ events }: Update, seat: number) =>
  events.some((event) =>
    event.type === 'acted'
      ? event.seat === seat && !event.by_bot && !event.late
      : event.type === 'seat' && event.seat.seat === seat && ['joined', 'resigned'].includes(event.change),
  )
