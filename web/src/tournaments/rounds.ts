import type { Tournament, TournamentTable } from '@/protocol'

export const isUndecided = ({ status }: TournamentTable) => status === 'waiting' || status === 'playing'

/** The tables of a round, which is counted from 1. */
export const tablesOf = (tournament: Tournament, round = tournament.round) =>
  tournament.pairings[round - 1]?.tables ?? []

/** Where a user was placed in a round, if they were. */
export function placeOf(tournament: Tournament, userId: string | undefined, round = tournament.round) {
  for (const table of tablesOf(tournament, round)) {
    const seat = table.seats.find(({ user }) => user.id === userId)
    if (seat) return { table, seat, others: table.seats.filter((other) => other !== seat) }
  }
}

/** The id of the game at which the user has yet to sit down. */
export function awaitedAt(tournament: Tournament, userId: string | undefined): string | null {
  const place = placeOf(tournament, userId)
  // Whoever has declined the seat has their 0 already, even if they have joined again since.
  const isAwaited = place?.table.status === 'waiting' && place.seat.absent && place.seat.points === null
  return tournament.you === 'in' && isAwaited ? place.table.game_id : null
}
