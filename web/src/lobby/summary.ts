import type { Summary, User } from '@/protocol'

export function seatOf(game: Summary, user: User | null): number | null {
  return (user && game.seats.find((seat) => seat.user?.id === user.id)?.seat) ?? null
}

export function awaits(game: Summary, user: User | null): boolean {
  return game.active?.includes(seatOf(game, user) ?? -1) ?? false
}
