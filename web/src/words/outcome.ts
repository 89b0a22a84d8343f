import type { Concession, Result, Seat } from '@/protocol'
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

const CONCESSIONS: Record<Concession['reason'], string> = {
  resigned: 'had resigned',
  forfeit: 'had forfeited',
  timeout: 'had run out of time',
}

const endsByConcession = ({ reason }: Result) => reason in CONCESSIONS

/** The concessions that ended the game, and those before them. A claim can be against several seats at once. */
function concessionsOf(result: Result, seats: Seat[]): { last: Concession[]; earlier: Concession[] } {
  const all = result.conceded ?? []
  const last = all.filter(({ seat }) => endsByConcession(result) && !seats[seat]?.resigned)
  return { last, earlier: all.filter((each) => !last.includes(each)) }
}

/** Says who was out before the game ended. The text starts with a space, to follow another sentence. */
export function earlierConcessions(result: Result, seats: Seat[]): Sentence {
  return concessionsOf(result, seats).earlier.flatMap(
    ({ seat, reason }) => say` ${nameAt(seats, seat)} ${CONCESSIONS[reason]}.`,
  )
}

export function cause(result: Result, seats: Seat[]): Sentence {
  const names = (numbers: number[]) => listOf(numbers.map((seat) => nameAt(seats, seat)))
  const inPlay = seats.filter(({ resigned }) => !resigned).map(({ seat }) => seat)
  const losers = result.conceded
    ? concessionsOf(result, seats).last.map(({ seat }) => seat)
    : inPlay.filter((seat) => !result.winners.includes(seat))
  // A result of the first edition does not say which of two partners gave up.
  const loser = result.conceded || losers.length === 1 ? names(losers) : 'A player'
  const noShows = seats.filter(({ no_show }) => no_show).map(({ seat }) => seat)
  const nobodyWon = !result.winners.length && seats.length > 1
  const causes: Record<Result['reason'], Sentence> = {
    played: say`The game was played to the end.`,
    insufficient_cards: say`There were too few cards to go on.`,
    move_limit: say`The game reached its move limit.`,
    resigned: say`${loser} resigned.`,
    forfeit: say`${loser} left the table and forfeited.`,
    timeout: say`${losers.length ? loser : 'Everyone'} ran out of time${nobodyWon ? ' while all the players were away' : ''}.`,
    expired: say`Nobody moved for too long, so the game expired.`,
    aborted: noShows.length
      ? say`${names(noShows)} never came to the table, so the game counts for nobody.`
      : say`The server’s operator stopped the game.`,
  }
  return causes[result.reason] ?? say`The game is over.`
}
