import type { Concession, Result, Seat } from '@/protocol'
import { nameAt } from './names'
import { listOf, say, shortListOf, type Sentence } from './sentence'

type Outcomes = NonNullable<Result['outcomes']>

/** Each seat's outcome, or nulls if the game counts for nothing. A result of an early edition names only winners. */
export function outcomesOf({ outcomes, winners }: Result, seats: Seat[]): Outcomes {
  const best = winners.length === seats.length && seats.length > 1 ? 'drawn' : 'won'
  return outcomes ?? seats.map(({ seat }) => (winners.includes(seat) ? best : winners.length ? 'lost' : null))
}

/** The score of players who played together and fell short of winning. */
export function sharedScore({ outcomes, scores }: Result): number | undefined {
  return outcomes?.every((outcome) => outcome === 'lost') && new Set(scores).size === 1 ? scores![0] : undefined
}

export const counts = (result: Result, seats: Seat[]) => outcomesOf(result, seats).some(Boolean)

/** The seats from the best to the worst. Without ranks they keep their order. */
export const ranked = ({ ranks }: Result, seats: Seat[]) =>
  seats.toSorted((one, other) => (ranks?.[one.seat] ?? 0) - (ranks?.[other.seat] ?? 0))

/** Who won, as told to the player at seat `you`. */
export function verdict(result: Result, seats: Seat[], you: number | null = null): Sentence {
  const { winners, reason } = result
  const score = sharedScore(result)
  if (!counts(result, seats)) return reason === 'expired' ? say`Game expired` : say`No winner`
  if (outcomesOf(result, seats).includes('drawn')) return say`It’s a draw`
  if (score !== undefined) return say`Final score: ${score}`
  if (winners.length === 0) return say`The game is lost`
  if (winners.length === 1 && winners[0] === you) return say`You win!`
  if (winners.length === seats.length && seats.length > 1) return you === null ? say`Everyone wins` : say`You all win!`
  const names = [...winners]
    .sort((a, b) => Number(b === you) - Number(a === you))
    .map((seat) => (seat === you ? { name: 'You' } : nameAt(seats, seat)))
  return say`${shortListOf(names)} ${names.length === 1 ? 'wins' : 'win'}`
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

/** The reasons for which the rules end a game. For any other, the result's `text` names nobody, so it is not used. */
const BY_THE_RULES: Result['reason'][] = ['played', 'insufficient_cards', 'move_limit']

/** A result has this text if the game's author gave none. */
export const PLAYED_OUT = 'The game was played to its end.'

export function cause(result: Result, seats: Seat[], isSlow = false): Sentence {
  if (result.text && BY_THE_RULES.includes(result.reason)) return [result.text]
  const names = (numbers: number[]) => listOf(numbers.map((seat) => nameAt(seats, seat)))
  const inPlay = seats.filter(({ resigned }) => !resigned).map(({ seat }) => seat)
  const losers = result.conceded
    ? concessionsOf(result, seats).last.map(({ seat }) => seat)
    : inPlay.filter((seat) => !result.winners.includes(seat))
  // A result of the first edition does not say which of two partners gave up.
  const loser = result.conceded || losers.length === 1 ? names(losers) : 'A player'
  const noShows = seats.filter(({ no_show }) => no_show).map(({ seat }) => seat)
  const nobodyWon = !counts(result, seats) && seats.length > 1
  const late = `ran out of time${nobodyWon ? ' while all the players were away' : ''}`
  const causes: Record<Result['reason'], Sentence> = {
    played: [PLAYED_OUT],
    insufficient_cards: say`There were too few cards to go on.`,
    move_limit: say`The game reached its move limit.`,
    resigned: say`${loser} resigned.`,
    forfeit: say`${loser} forfeited the game.`,
    timeout: say`${losers.length ? loser : 'Everyone'} ${isSlow ? 'missed the deadline for a move' : late}.`,
    expired: say`Nobody moved for too long, so the game expired.`,
    aborted: noShows.length
      ? say`${names(noShows)} never came to the table, so the game counts for nobody.`
      : say`An admin stopped the game.`,
  }
  return causes[result.reason] ?? say`The game is over.`
}
