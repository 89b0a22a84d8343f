import type { Summary, User } from '@/protocol'

export function seatOf(game: Summary, user: User | null): number | null {
  return (user && game.seats.find((seat) => seat.user?.id === user.id)?.seat) ?? null
}

/** Whether a seat is kept for the user, as for a rematch that they have not answered. */
export function invites(game: Summary, user: User | null): boolean {
  return game.status === 'waiting' && game.seats.some(({ reserved }) => reserved && reserved.id === user?.id)
}

export function awaits(game: Summary, user: User | null): boolean {
  const own = seatOf(game, user)
  return game.active?.some((seat) => seat === own && !game.seats[seat]?.bot) ?? false
}
