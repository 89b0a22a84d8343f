import type { Seat } from '@/protocol'
import { type Name, nameAt } from '@/words/names'

/** The name at a seat, for `LinkedSentence`. A bot has no profile, though a person for whom one stands in has. */
export function linkedNameAt(seats: Seat[], number: number): Name & { id?: string } {
  const { user, bot, stand_in } = seats[number] ?? {}
  return { ...nameAt(seats, number), ...(user && (!bot || stand_in) && { id: user.id }) }
}
