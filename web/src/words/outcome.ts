import type { Result, Seat } from '@/protocol'
import { nameAt } from './names'
import { listOf, say, type Sentence } from './sentence'

/** Who won, as told to the player at seat `you`. */
export function verdict({ winners, reason }: Result, seats: Seat[], you: number | null = null): Sentence {
  if (winners.length === 0) return reason === 'expired' ? say`Game expired` : say`No winner`
  if (winners.length === seats.length && seats.length > 1) return say`It’s a draw`
  if (winners.length === 1 && winners[0] === you) return say`You win!`
  const names = [...winners]
    .sort((a, b) => Number(b === you) - Number(a === you))
    .map((seat) => (seat === you ? { name: 'You' } : nameAt(seats, seat)))
  return say`${listOf(names)} ${names.length === 1 ? 'wins' : 'win'}`
}

export function losersOf({ winners }: Result, seats: Seat[]): Sentence {
  return listOf(seats.filter(({ seat }) => !winners.includes(seat)).map(({ seat }) => nameAt(seats, seat)))
}

export function cause(result: Result, seats: Seat[]): Sentence {
  // With more than one loser, the result does not say which of them gave up.
  const loser = seats.length - result.winners.length === 1 ? losersOf(result, seats) : 'A player'
  const causes: Record<Result['reason'], Sentence> = {
    played: say`The game was played to the end.`,
    insufficient_cards: say`There were too few cards to go on.`,
    move_limit: say`The game reached its move limit.`,
    resigned: say`${loser} resigned.`,
    forfeit: say`${loser} left the table and forfeited.`,
    timeout: say`${result.winners.length === seats.length ? 'Everyone' : loser} ran out of time.`,
    expired: say`Nobody moved for too long, so the game expired.`,
    aborted: say`The server’s operator stopped the game.`,
  }
  return causes[result.reason] ?? say`The game is over.`
}
