import { shortName } from '@/cards/faces'
import type { Entry } from '@/history/log'
import type { Seat, Snapshot } from '@/protocol'
import { nameAt } from '@/words/names'
import { listOf, say, type Sentence } from '@/words/sentence'
import type { Play } from './deal'

export const membersOf = (seats: Seat[], side: number): Sentence =>
  listOf(seats.filter(({ seat }) => seat % 2 === side).map(({ seat }) => nameAt(seats, seat)))

/** A side's name, short enough for a column's heading. */
export function sideName({ seats, you }: Snapshot, side: number): Sentence {
  if (you.seat === null) return membersOf(seats, side)
  const ours = you.seat % 2 === side
  if (seats.length === 4) return ours ? say`We` : say`They`
  return ours ? say`You` : membersOf(seats, side)
}

export function playSentence({ seat, card, took, zing }: Play, seats: Seat[]): Sentence {
  const played = say`${nameAt(seats, seat)} played ${shortName(card)}`
  if (zing) return say`${played}: Zing! ${zing} points`
  return took ? say`${played} and took ${took} cards` : played
}

/** Only the log knows whether a bot played the card for somebody. */
export function lastPlaySentence(play: Play, seats: Seat[], entries: Entry[]): Sentence {
  const logged = entries.findLast(({ topic }) => topic === 'play')?.sentence
  return logged?.includes(shortName(play.card)) ? logged : playSentence(play, seats)
}
