import type { Entry } from '@/history/log'
import type { Seat, Snapshot, User } from '@/protocol'

export const holderOf = ({ user, reserved }: Seat): User | undefined => user ?? reserved

/** What a user is to a table that has not started, and what the server lets them do there. */
export function standingAt({ seats, host, you }: Snapshot, userId: string | undefined) {
  const isHost = host !== undefined && host.id === userId
  const seated = you.seat !== null
  const kept = seats.find(({ reserved }) => reserved !== undefined && reserved.id === userId)
  const others = seats.filter((seat) => !seat.bot && holderOf(seat) && holderOf(seat)!.id !== userId)
  return {
    isHost,
    seated,
    kept,
    /** Who asked the user to play. A rematch's seat does not say, so it is whoever has sat down. */
    inviter: kept && !isHost ? (kept.invited_by ?? host ?? others.find(({ user }) => user)?.user) : undefined,
    /** Whether the user may invite, add bots and start. */
    fills: host ? isHost : seated,
    /** The other people who have a seat or an invitation. */
    others: others.map((seat) => holderOf(seat)!),
  }
}

/** The log's entries about people whose last news is `topic`, and who have no seat or invitation now. */
export function goneBy(topic: 'declined' | 'removed', entries: Entry[], seats: Seat[]): Entry[] {
  const last = new Map(entries.filter(({ userId }) => userId).map((entry) => [entry.userId, entry]))
  const isBack = ({ userId }: Entry) => seats.some((seat) => holderOf(seat)?.id === userId)
  return [...last.values()].filter((entry) => entry.topic === topic && !isBack(entry))
}
